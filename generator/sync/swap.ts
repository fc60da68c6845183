import { existsSync, lstatSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { rename } from '../write/disk.js';
import type { Fetched } from './fetch-tree.js';
import {
  folderOf,
  glanceAtCache,
  holds,
  inspectCache,
  isUsers,
  type Project,
  stampName,
} from './cache.js';
import { type Lock, lockOf, lockText } from './lock.js';
import { makeIgnoredFolder } from '../write/state-folder.js';
import { remove } from './temporary.js';
import { writeTree } from './tree.js';

const workPrefix = (cache: string) => `.${basename(cache)}-sync-`;
const lockDraft = (lock: string, pid: number) => join(dirname(lock), `.${basename(lock)}.${pid}`);

/** What a cache holds: the newest tree, and the earlier releases that are served with it. */
export type Contents = [newest: Fetched, ...earlier: Fetched[]];

export function lockFor([newest, ...earlier]: Contents): Lock {
  return lockOf(
    newest.pin,
    earlier.map(({ pin }) => pin),
  );
}

/**
 * Replaces the cache and the lock. All is written beside the cache first, and then only renames
 * follow. Until the last of them the old cache can be put back. `retire` may take it afterwards.
 */
export function swapIn(
  project: Project,
  { contents, isLocked }: { contents: Contents; isLocked: boolean },
  retire?: (oldCache: string) => void,
): void {
  const cache = project.schemas;
  const lock = lockFor(contents);
  const work = makeIgnoredFolder(join(dirname(cache), workPrefix(cache) + process.pid));
  const [fresh, old, retired] = [join(work, 'new'), join(work, 'old'), join(work, 'retired')];
  try {
    makeIgnoredFolder(fresh);
    for (const { pin, tree } of contents) writeTree(folderOf(pin, lock, fresh), tree);
    writeFileSync(join(fresh, stampName), lockText(lock));
    // Another process may have done the same job meanwhile, and be reading the result.
    const isDone = holds(glanceAtCache(cache), lock) && holds(inspectCache(cache), lock);
    const isReplacing = !isDone && isPresent(cache);
    if (isReplacing) rename(cache, old);
    if (!isDone) rename(fresh, cache);
    if (!isLocked) writeLock(project.lock, lock);
    if (isReplacing) {
      rename(old, retired);
      retire?.(retired);
    }
  } finally {
    settle(work, cache);
  }
}

export function writeLock(file: string, lock: Lock): void {
  const draft = lockDraft(file, process.pid);
  mkdirSync(dirname(file), { recursive: true });
  try {
    writeFileSync(draft, lockText(lock));
    rename(draft, file);
  } finally {
    remove(draft);
  }
}

/** Clears up after any sync that was killed, and puts the old cache back if it was cut short. */
export function recover(project: Project): void {
  const parent = dirname(project.schemas);
  const prefix = workPrefix(project.schemas);
  for (const name of existsSync(parent) ? readdirSync(parent) : []) {
    const pid = Number(name.slice(prefix.length));
    if (name.startsWith(prefix) && !isAnotherProcess(pid)) {
      remove(lockDraft(project.lock, pid));
      settle(join(parent, name), project.schemas);
    }
  }
}

function settle(work: string, cache: string): void {
  const old = join(work, 'old');
  if (isPresent(old) && !isUsers(inspectCache(cache))) {
    remove(cache);
    rename(old, cache);
  }
  remove(work);
}

/** Unlike `existsSync`, true for a link whose target is missing. */
function isPresent(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

function isAnotherProcess(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
