import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Makes a folder that git ignores, whatever the project's own ignore rules are. */
export function makeIgnoredFolder(folder: string): string {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, '.gitignore'), '*\n');
  return folder;
}

export function statePath(root: string): string {
  return join(root, '.adcp-codegen');
}

/** Where a project keeps what it can lose without harm. */
export function stateFolder(root: string): string {
  return makeIgnoredFolder(statePath(root));
}
