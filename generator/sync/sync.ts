import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { isWithin } from '../is-within.js';
import { isSchemaPath } from '../load/files/walk.js';
import { InputError } from '../problems.js';
import { type CacheState, holds, inspectCache, isUsers, type Project, stampName } from './cache.js';
import { type Fetched, fetchLocked, fetchTree } from './fetch-tree.js';
import { defaultLock, describeLock, type Lock, readLock } from './lock.js';
import { backUp, keepAsPrevious } from './previous.js';
import { report } from './progress.js';
import type { Source } from './source.js';
import { recover, swapIn, writeLock } from './swap.js';

interface Options {
  /** Replaces even a tree that is the user's. */
  force: boolean;
}

/** Makes the cache hold what the lock pins. Resolves to whose the cache then is. */
export async function syncToLock(
  project: Project,
  { force }: Options,
): Promise<CacheState['kind']> {
  recover(project);
  const state = inspectCache(project.schemas);
  if (isUsers(state) && !force) {
    report(`${whose(state, project)}, so it is used as it is. \`sync --force\` replaces it.`);
    return state.kind;
  }
  const existing = readLock(project.lock);
  const lock = existing ?? ('stamp' in state ? state.stamp : defaultLock());
  if (holds(state, lock)) {
    if (!existing) writeLock(project.lock, lock);
    report(`${shown(project.schemas, project)} holds ${describeLock(lock)}, as locked.`);
  } else {
    const fetched = await fetchLocked(lock, project.root);
    install(project, fetched, { force, isLocked: existing !== undefined });
  }
  return 'synced';
}

/** Takes the schemas from a new source, and pins them. */
export async function syncFrom(
  project: Project,
  source: Source,
  { force }: Options,
): Promise<void> {
  recover(project);
  checkReplaceable(project, force);
  const fetched = await fetchTree(source, project.root);
  checkRefillable(project, fetched.lock);
  install(project, fetched, { force, isLocked: false });
  if (source.source.startsWith('file:..')) {
    report('The lock now points outside the project, so other clones may not find these schemas.');
  } else if (/^http.*\?/.test(source.source)) {
    report("The lock now holds this URL's query. Do not commit it if that is a secret.");
  }
}

function install(
  project: Project,
  fetched: Fetched,
  options: Options & { isLocked: boolean },
): void {
  // A download takes a while, so look again.
  const state = checkReplaceable(project, options.force);
  const { schemas, root } = project;
  const isLink = lstatSync(schemas, { throwIfNoEntry: false })?.isSymbolicLink();
  const isChanging = !holds(state, fetched.lock);
  if (isChanging && !isLink && (isUsers(state) || hasOtherFiles(schemas))) {
    report(
      `Kept a copy of ${shown(schemas, project)} in ${shown(backUp(schemas, root), project)}.`,
    );
  }
  swapIn(project, { ...fetched, isLocked: options.isLocked }, (old) => {
    if (state.kind !== 'empty' && !isLink) keepAsPrevious(old, root);
  });
  const count = `${fetched.tree.size} ${fetched.tree.size === 1 ? 'file' : 'files'}`;
  report(`Synced ${describeLock(fetched.lock)}: ${count} in ${shown(schemas, project)}.`);
}

/** A lock that pinned the cache, or a folder around it, could never fill the cache again. */
function checkRefillable(project: Project, { source, path }: Lock): void {
  if (!source.startsWith('file:')) return;
  const folder = resolve(project.root, source.slice('file:'.length), path);
  if (isWithin(folder, project.schemas) || isWithin(project.schemas, folder)) {
    const cache = shown(project.schemas, project);
    throw new InputError(`Sync cannot fill ${cache} from itself. Name a folder apart from it.`);
  }
}

function checkReplaceable(project: Project, force: boolean): CacheState {
  if (isWithin(project.root, project.schemas) || isWithin(project.lock, project.schemas)) {
    throw new InputError(
      `Sync replaces the whole schemas folder, and ${project.schemas} holds the project or its ` +
        'lock. Set "schemas" in the config to a folder of its own.',
    );
  }
  const state = inspectCache(project.schemas);
  if (isUsers(state) && !force) {
    throw new InputError(`${whose(state, project)}. Add --force to replace it; a copy is kept.`);
  }
  return state;
}

/** Whether the cache holds anything that sync did not put there, such as notes. */
function hasOtherFiles(cache: string): boolean {
  if (!existsSync(cache)) return false;
  const disposable = [stampName, '.gitignore', '.DS_Store'];
  return readdirSync(cache, { recursive: true, withFileTypes: true }).some(
    (entry) =>
      !entry.isDirectory() &&
      !disposable.includes(entry.name) &&
      !isSchemaPath(relative(cache, join(entry.parentPath, entry.name)).replaceAll(sep, '/')),
  );
}

function whose(state: CacheState, project: Project): string {
  const cache = shown(project.schemas, project);
  return state.kind === 'edited'
    ? `${cache} has been edited since ${describeLock(state.stamp)} was synced into it`
    : `${cache} holds schemas that sync did not put there`;
}

function shown(path: string, { root }: Project): string {
  return isWithin(path, root) ? relative(root, path) : path;
}
