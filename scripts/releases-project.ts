import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { earlierFolder, releaseName } from '../generator/sync/releases.js';
import { sdkTree } from './peers.js';
import { tempFolder } from './scratch.js';

export const sdkReleases = ['3.2.0-beta.5', '3.1', '3.0'];

/** A project whose `spec` folder holds these trees of the official SDK, the newest first. */
export function releasesProject([newest = '', ...earlier]: string[], config: object = {}): string {
  const root = tempFolder();
  const filter = (path: string) => !/[/\\](bundled|mcp)$/.test(path);
  const copy = (version: string, to: string) =>
    cpSync(sdkTree(version), join(root, 'spec', to), { recursive: true, filter });
  copy(newest, '.');
  for (const version of earlier) copy(version, join(earlierFolder, releaseName(version) ?? ''));
  writeFileSync(join(root, 'package.json'), '{ "type": "module" }\n');
  const settings = JSON.stringify({ schemas: 'spec', ...config });
  writeFileSync(join(root, 'adcp-codegen.config.json'), settings);
  return root;
}
