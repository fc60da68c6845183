import { shownPath } from '../problems.js';
import { glanceAtCache, holds, inspectCache, type Project } from './cache.js';
import { describeLock, readLock } from './lock.js';
import type { OpenedSource } from './open-source.js';
import { recover } from './swap.js';

export { takePreviousTree } from './previous.js';

/** Fills the cache if it is missing or the lock has moved. A user's own tree is left as it is. */
export async function ensureCache(project: Project): Promise<void> {
  recover(project);
  const state = glanceAtCache(project.schemas);
  if (state.kind === 'own') return;
  if (state.kind === 'synced') {
    const lock = readLock(project.lock);
    if (!lock || holds(state, lock)) return;
  }
  const { syncToLock } = await import('./sync.js');
  await syncToLock(project, { force: false });
}

/** Says so if the cache was edited after it was synced, since no clone could generate the same. */
export function describeEdit({ schemas }: Project): string | undefined {
  const state = inspectCache(schemas);
  if (state.kind !== 'edited') return undefined;
  return (
    `${shownPath(schemas)} has been edited since ${describeLock(state.stamp)} was synced into ` +
    'it. Git ignores that folder, so no clone can generate this output. Move your changes to an ' +
    '"overlay", or to a tree of your own, and run `adcp-codegen sync --force`.'
  );
}

/** Gives a folder to read for a folder, an archive, a version, a URL or `npm:SPEC`. */
export async function openSource(text: string, project: Project): Promise<OpenedSource> {
  const { open } = await import('./open-source.js');
  return open(text, project);
}
