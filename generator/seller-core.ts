import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from './package-root.js';
import { InputError } from './problems.js';

export const coreFolder = join(packageRoot, 'agents');
/** The tools of other agents that the core calls. */
export const coreCalls = ['check_governance'];
const firstRelease = '3.1';

export function checkCoreRelease(version: string | undefined): void {
  const release = version?.split('.', 2).join('.') ?? '';
  const isEarlier = release.localeCompare(firstRelease, 'en', { numeric: true }) < 0;
  if (isEarlier || release[0] !== firstRelease[0]) {
    throw new InputError(
      `The working seller is written for AdCP ${firstRelease} and the later 3.x releases, and ` +
        `these schemas are ${version ?? 'not AdCP'}. Start from stubs: \`init --stubs\`.`,
    );
  }
}

/** The tools that the core answers, in a spec that has them. */
export function coreTools(): string[] {
  const files = readdirSync(join(coreFolder, 'handlers'));
  return files.map((file) => file.replace('.ts', '').replaceAll('-', '_'));
}
