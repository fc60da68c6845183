import { InputError } from '../problems.js';
import { type CacheState, holds, inspectCache, isUsers, type Project } from './cache.js';
import { keepServing, treeOf, vendor } from './earlier.js';
import { type Fetched, Fetcher } from './fetch-tree.js';
import { checkRefillable, checkReplaceable, install, shown, whose } from './install.js';
import { defaultLock, describeLock, type Lock, type Pin, pinsOf, readLock } from './lock.js';
import { report } from '../progress.js';
import { isEarlier, releaseName } from './releases.js';
import { latestSource, lockedSource, officialSource, type Source } from './source.js';
import { type Contents, recover, writeLock } from './swap.js';

interface Options {
  /** Replaces even a tree that is the user's. */
  force: boolean;
  /** The earlier releases to stop serving. */
  drop?: readonly string[];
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
    const fetcher = new Fetcher(project.root);
    const contents: Fetched[] = [];
    for (const pin of pinsOf(lock)) contents.push(await treeOf(pin, project, fetcher));
    install(project, contents as Contents, { force, isLocked: existing !== undefined });
  }
  return 'synced';
}

/** Takes the schemas from a new source, and pins them. Earlier releases go on being served. */
export async function syncFrom(
  project: Project,
  source: Source,
  { force, drop = [] }: Options,
): Promise<void> {
  recover(project);
  const state = checkReplaceable(project, force);
  const fetcher = new Fetcher(project.root);
  const newest = await fetchNew(project, source, fetcher);
  const served = servedUntilNow(project, state);
  const kept = without(
    drop,
    served.filter((pin) => isEarlier(pin.version, newest.pin.version)),
  );
  const contents: Contents = [newest];
  for (const pin of kept) contents.push(await keepServing(pin, project, fetcher));
  install(project, contents, { force, isLocked: false });
  reportLost(served, contents);
}

/** A sync may be what mends a damaged lock. The cache then says what it was filled from. */
function servedUntilNow(project: Project, state: CacheState): Pin[] {
  let lock = 'stamp' in state ? state.stamp : undefined;
  try {
    lock = readLock(project.lock) ?? lock;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return lock ? pinsOf(lock) : [];
}

/** Adds or drops earlier releases. One that is added comes from `from`, or is looked for. */
export async function changeServed(
  project: Project,
  { force, drop = [], serve, from }: Options & { serve: readonly string[]; from?: Source },
): Promise<void> {
  recover(project);
  const state = checkReplaceable(project, force);
  const fetcher = new Fetcher(project.root);
  const lock = readLock(project.lock) ?? ('stamp' in state ? state.stamp : defaultLock());
  const added = new Map<string | undefined, Fetched>();
  for (const version of serve) {
    if (!isEarlier(version, lock.version)) {
      throw new InputError(`"${version}" is not an earlier release of ${describeLock(lock)}.`);
    }
    const source = from ?? (await sourceOf(version, lock, fetcher));
    const fetched = await fetchNew(
      project,
      { ...source, choice: source.choice ?? version },
      fetcher,
    );
    if (releaseName(fetched.pin.version) !== releaseName(version)) {
      throw new InputError(`${source.source} holds ${fetched.pin.version}, not AdCP ${version}.`);
    }
    added.set(releaseName(version), fetched);
  }
  const contents: Contents = [await treeOf(lock, project, fetcher), ...added.values()];
  for (const pin of without(drop, lock.earlier ?? [])) {
    if (!added.has(releaseName(pin.version))) contents.push(await treeOf(pin, project, fetcher));
  }
  install(project, contents, { force, isLocked: false });
  reportLost(pinsOf(lock), contents);
}

/** The lock's own source if that has the version, or else the official archive. */
async function sourceOf(version: string, lock: Lock, fetcher: Fetcher): Promise<Source> {
  const source = { ...lockedSource(lock), choice: version };
  const trees = await fetcher.adcpTreesOf(source);
  const hasIt = trees.some((tree) => `${tree.version}.`.startsWith(`${version}.`));
  return hasIt ? source : officialSource(version);
}

function without(drop: readonly string[], pins: Pin[]): Pin[] {
  const served = pins.map((pin) => releaseName(pin.version));
  const unknown = drop.find((version) => !served.includes(releaseName(version)));
  if (unknown !== undefined) {
    const known = served.length > 0 ? `Those are ${served.join(' and ')}` : 'There are none';
    throw new InputError(`"${unknown}" is not among the earlier releases served. ${known}.`);
  }
  return pins.filter((pin) => !drop.map(releaseName).includes(releaseName(pin.version)));
}

function reportLost(before: Pin[], contents: Contents): void {
  const served = contents.map(({ pin }) => releaseName(pin.version));
  const lost = before.flatMap((pin) => releaseName(pin.version) ?? []);
  for (const release of lost.filter((each) => !served.includes(each))) {
    report(`AdCP ${release} is no longer served: buyers pinned to it may be refused.`);
  }
}

/** Fetches a tree that is about to be pinned. */
async function fetchNew(project: Project, source: Source, fetcher: Fetcher): Promise<Fetched> {
  const fetched = await fetcher.fetch(source);
  checkRefillable(project, fetched.pin);
  if (source.source === latestSource) return vendor(fetched, project, '"latest" changes upstream');
  if (source.source.startsWith('file:..')) {
    report('The lock now points outside the project, so other clones may not find these schemas.');
  } else if (/^http.*\?/.test(source.source)) {
    report("The lock now holds this URL's query. Do not commit it if that is a secret.");
  }
  return fetched;
}
