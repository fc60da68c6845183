import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { defaultSchemas } from '../config.js';
import { packageRoot } from '../package-root.js';
import { type Project, stampName } from '../sync/cache.js';
import { type Fetched, fetchLocked, fetchTree } from '../sync/fetch-tree.js';
import { defaultLock, readLock } from '../sync/lock.js';
import { parseSource } from '../sync/source.js';
import { swapIn } from '../sync/swap.js';
import { readTree, treeIntegrity, writeTree } from '../sync/tree.js';

const vendoredSchemas = 'vendor/schemas';

/** Gives a new project its cache, and a lock that can fill it again on any machine. */
export async function addSchemas(project: Project, from: string | undefined): Promise<void> {
  const { tree, lock } = await (from === undefined ? defaultTree() : givenTree(from));
  let portable = lock;
  if (lock.source.startsWith('file:')) {
    writeTree(join(project.root, vendoredSchemas), tree);
    portable = { ...lock, source: `file:${vendoredSchemas}`, path: '.' };
  }
  swapIn(project, { tree, lock: portable, isLocked: false });
}

/** Takes the default spec from a cache nearby if there is one, which saves a download. */
async function defaultTree(): Promise<Fetched> {
  const lock = defaultLock();
  for (const root of [process.cwd(), packageRoot]) {
    const cache = join(root, defaultSchemas);
    const tree = existsSync(cache) && readTree(cache);
    if (tree && treeIntegrity(tree) === lock.integrity) return { tree, lock };
  }
  return fetchLocked(lock, process.cwd());
}

/** A local copy of a published tree is locked to where it was published. */
async function givenTree(from: string): Promise<Fetched> {
  const { tree, lock } = await fetchTree(parseSource(from, process.cwd()), process.cwd());
  const stamp = readLock(join(from, stampName));
  const origin = [stamp, defaultLock()].find((known) => known?.integrity === lock.integrity);
  return { tree, lock: lock.source.startsWith('file:') && origin ? origin : lock };
}
