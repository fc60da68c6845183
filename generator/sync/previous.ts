import { cpSync, existsSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { rename } from '../write/disk.js';
import type { Project } from './cache.js';
import { stateFolder, statePath } from '../write/state-folder.js';
import { remove } from './temporary.js';

type Root = Pick<Project, 'root'>;

/** The tree that a sync replaced: until `generate` has shown what changed, and afterwards. */
export function formerTrees({ root }: Root): [unreported: string, reported: string] {
  return [join(statePath(root), 'previous-schemas'), join(statePath(root), 'last-schemas')];
}

/** Gives the folder of the tree that the last sync replaced, once. It stays there for `diff`. */
export function takePreviousTree(project: Root): string | undefined {
  const [unreported, reported] = formerTrees(project);
  if (!existsSync(unreported)) return undefined;
  remove(reported);
  rename(unreported, reported);
  return reported;
}

/** After several syncs in a row, the code is still that of the first tree, so that one stays. */
export function keepAsPrevious(tree: string, root: string): void {
  const [unreported] = formerTrees({ root });
  stateFolder(root);
  if (!existsSync(unreported)) move(tree, unreported);
}

/** Copies a folder that holds something of the user's to a place that nothing clears. */
export function backUp(tree: string, root: string): string {
  const folder = mkdtempSync(join(stateFolder(root), 'replaced-'));
  cpSync(tree, folder, { recursive: true, verbatimSymlinks: true });
  return folder;
}

function move(from: string, to: string): void {
  try {
    rename(from, to);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
    cpSync(from, to, { recursive: true });
  }
}
