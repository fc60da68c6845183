import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { counted } from '../../runtime/validation/messages.js';
import { isWithin } from '../is-within.js';
import { isSchemaPath } from '../load/files/walk.js';
import { InputError } from '../problems.js';
import { type CacheState, holds, inspectCache, isUsers, type Project, stampName } from './cache.js';
import { describeLock, type Pin } from './lock.js';
import { backUp, keepAsPrevious } from './previous.js';
import { report } from '../progress.js';
import { earlierFolder } from './releases.js';
import { type Contents, lockFor, swapIn } from './swap.js';

/** Puts the trees in the cache, after saving whatever the user had there. */
export function install(
  project: Project,
  contents: Contents,
  options: { force: boolean; isLocked: boolean },
): void {
  // A download takes a while, so look again.
  const state = checkReplaceable(project, options.force);
  const { schemas, root } = project;
  const isLink = lstatSync(schemas, { throwIfNoEntry: false })?.isSymbolicLink();
  const lock = lockFor(contents);
  const isChanging = !holds(state, lock);
  if (isChanging && !isLink && (isUsers(state) || hasOtherFiles(schemas))) {
    report(
      `Kept a copy of ${shown(schemas, project)} in ${shown(backUp(schemas, root), project)}.`,
    );
  }
  swapIn(project, { contents, isLocked: options.isLocked }, (old) => {
    const isSameTree = state.kind === 'synced' && state.stamp.integrity === lock.integrity;
    if (state.kind !== 'empty' && !isLink && !isSameTree) keepAsPrevious(old, root);
  });
  const count = counted(
    contents.reduce((sum, { tree }) => sum + tree.size, 0),
    'file',
  );
  report(`Synced ${describeLock(lock)}: ${count} in ${shown(schemas, project)}.`);
}

/** A lock that pinned the cache, or a folder around it, could never fill the cache again. */
export function checkRefillable(project: Project, { source, path }: Pin): void {
  if (!source.startsWith('file:')) return;
  const folder = resolve(project.root, source.slice('file:'.length), path);
  if (isWithin(folder, project.schemas) || isWithin(project.schemas, folder)) {
    const cache = shown(project.schemas, project);
    throw new InputError(`Sync cannot fill ${cache} from itself. Name a folder apart from it.`);
  }
}

export function checkReplaceable(project: Project, force: boolean): CacheState {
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
  return readdirSync(cache, { recursive: true, withFileTypes: true }).some((entry) => {
    if (entry.isDirectory() || disposable.includes(entry.name)) return false;
    const path = relative(cache, join(entry.parentPath, entry.name)).replaceAll(sep, '/');
    return !isSchemaPath(path.replace(`${earlierFolder}/`, ''));
  });
}

export function whose(state: CacheState, project: Project): string {
  const cache = shown(project.schemas, project);
  return state.kind === 'edited'
    ? `${cache} has been edited since ${describeLock(state.stamp)} was synced into it`
    : `${cache} holds schemas that sync did not put there`;
}

export function shown(path: string, { root }: Project): string {
  return isWithin(path, root) ? relative(root, path) : path;
}
