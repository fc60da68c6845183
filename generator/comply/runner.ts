import { existsSync, mkdirSync, readdirSync, realpathSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { npm } from '../npm.js';
import { InputError, shownPath } from '../problems.js';

/** AdCP's own SDK. It is large, so it is kept out of the project's dependencies. */
const sdkVersion = '14.0.0-beta.7';

export interface Runner {
  folder: string;
  /** Loads a file of the SDK, or one of its dependencies. */
  require: NodeJS.Require;
}

/** Installs the SDK under `cache` on first use, unless `ADCP_SDK_DIR` names a copy of it. */
export function openRunner(cache: string): Runner {
  const given = process.env['ADCP_SDK_DIR'];
  if (given && !existsSync(join(given, 'compliance/cache'))) {
    throw new InputError(`error: ADCP_SDK_DIR must be the folder of @adcp/sdk. ${given} is not.`);
  }
  const folder = realpathSync(given || install(join(cache, sdkVersion)));
  return { folder, require: createRequire(join(folder, 'package.json')) };
}

function install(folder: string): string {
  const marker = join(folder, 'installed');
  if (!existsSync(marker)) {
    console.error(`Installing @adcp/sdk ${sdkVersion} in ${shownPath(folder)}. This happens once.`);
    mkdirSync(folder, { recursive: true });
    const manifest = { private: true, dependencies: { '@adcp/sdk': sdkVersion } };
    writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));
    npm(['install', '--ignore-scripts', '--no-audit', '--no-fund'], folder);
    writeFileSync(marker, '');
  }
  return join(folder, 'node_modules/@adcp/sdk');
}

export function storyboardReleases({ folder }: Runner): string[] {
  return readdirSync(join(folder, 'compliance/cache'));
}

/** The release whose storyboards stand for a version: itself, or the final one of its minor line. */
export function pickRelease(releases: string[], version: string): string | undefined {
  if (releases.includes(version)) return version;
  const line = (release: string) => /^\d+\.\d+/.exec(release)?.[0];
  const ofLine = releases.filter((release) => line(release) === line(version));
  return ofLine.find((release) => !release.includes('-')) ?? ofLine.at(-1);
}

/** Changes what one of the SDK's modules exports. Only modules that load later see the change. */
export function wrapModule<Exports>(
  { require }: Runner,
  id: string,
  wrap: (original: Exports) => Exports,
): void {
  const original = require(id) as Exports;
  require.cache[require.resolve(id)]!.exports = wrap(original);
}
