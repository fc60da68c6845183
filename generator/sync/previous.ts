import { cpSync, existsSync, mkdtempSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import type { Project } from './cache.js';
import { stateFolder, statePath } from './state-folder.js';
import { remove } from './temporary.js';

/** The tree that the last sync replaced, until `generate` has shown what changed. */
export function takePreviousTree({
  root,
}: Pick<Project, 'root'>): { folder: string; discard(): void } | undefined {
  const folder = join(statePath(root), 'previous-schemas');
  return existsSync(folder) ? { folder, discard: () => remove(folder) } : undefined;
}

/** After several syncs in a row, the code is still that of the first tree, so that one stays. */
export function keepAsPrevious(tree: string, root: string): void {
  if (!takePreviousTree({ root })) move(tree, join(stateFolder(root), 'previous-schemas'));
}

/** Copies a folder that holds something of the user's to a place that nothing clears. */
export function backUp(tree: string, root: string): string {
  const folder = mkdtempSync(join(stateFolder(root), 'replaced-'));
  cpSync(tree, folder, { recursive: true, verbatimSymlinks: true });
  return folder;
}

function move(from: string, to: string): void {
  try {
    renameSync(from, to);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
    cpSync(from, to, { recursive: true });
  }
}
