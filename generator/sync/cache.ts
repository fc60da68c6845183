import { existsSync, lstatSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../config.js';
import { schemaPaths } from '../load/files/walk.js';
import { InputError } from '../problems.js';
import { type Lock, type Pin, pinsOf, readLock } from './lock.js';
import { earlierFolder, releaseName } from './releases.js';
import { readTree, treeIntegrity } from './tree.js';

export type Project = Pick<Config, 'root' | 'schemas' | 'lock'>;

/** A synced cache holds a copy of the lock that it was filled from. */
export const stampName = '.synced';

export type CacheState =
  | { kind: 'empty' }
  /** Put there by the user. */
  | { kind: 'own' }
  /** Synced, and then changed by the user. */
  | { kind: 'edited'; stamp: Lock }
  | { kind: 'synced'; stamp: Lock };

/** Tells whose the cache is without reading its schemas, so it cannot see edits. */
export function glanceAtCache(cache: string): CacheState {
  if (!existsSync(cache)) return { kind: 'empty' };
  if (!statSync(cache).isDirectory()) throw new InputError(`${cache} is not a folder.`);
  if (schemaPaths(cache).next().done) return { kind: 'empty' };
  const stamp = lstatSync(cache).isSymbolicLink() ? undefined : readLock(join(cache, stampName));
  return stamp ? { kind: 'synced', stamp } : { kind: 'own' };
}

export function inspectCache(cache: string): CacheState {
  const state = glanceAtCache(cache);
  if (state.kind !== 'synced') return state;
  const isIntact = pinsOf(state.stamp).every((pin) => {
    const folder = folderOf(pin, state.stamp, cache);
    return existsSync(folder) && treeIntegrity(readTree(folder)) === pin.integrity;
  });
  return isIntact ? state : { kind: 'edited', stamp: state.stamp };
}

export function isUsers(state: CacheState): boolean {
  return state.kind === 'own' || state.kind === 'edited';
}

export function holds(state: CacheState, lock: Lock): boolean {
  const contents = (each: Lock) => pinsOf(each).map(({ integrity }) => integrity);
  return state.kind === 'synced' && contents(state.stamp).join() === contents(lock).join();
}

/** Where a cache that was filled from the lock has one of its trees. */
export function folderOf({ version }: Pin, lock: Lock, cache: string): string {
  return version === lock.version ? cache : join(cache, earlierFolder, releaseName(version) ?? '');
}
