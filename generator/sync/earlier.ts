import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '../digest.js';
import { InputError } from '../problems.js';
import { folderOf, type Project, stampName } from './cache.js';
import type { Fetched, Fetcher } from './fetch-tree.js';
import { type Pin, pinsOf, readLock } from './lock.js';
import { report } from '../progress.js';
import { isEarlier, latestFirst, releaseName } from './releases.js';
import type { Source } from './source.js';
import { readTree, treeIntegrity, writeTree } from './tree.js';

/** The pinned tree, from the cache if that still holds it. */
export async function treeOf(pin: Pin, project: Project, fetcher: Fetcher): Promise<Fetched> {
  const stamp = readLock(join(project.schemas, stampName));
  const held = stamp && pinsOf(stamp).find(({ integrity }) => integrity === pin.integrity);
  const folder = held && folderOf(held, stamp, project.schemas);
  const tree = folder && existsSync(folder) ? readTree(folder) : undefined;
  return tree && treeIntegrity(tree) === pin.integrity ? { pin, tree } : fetcher.fetchPinned(pin);
}

/** A release that goes on being served. A local source may have been overwritten by the new one. */
export async function keepServing(pin: Pin, project: Project, fetcher: Fetcher): Promise<Fetched> {
  const kept = await treeOf(pin, project, fetcher).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    const advice = `To move on without AdCP ${pin.version}, add --drop ${releaseName(pin.version)}.`;
    throw new InputError(`${error.message}\n${advice}`);
  });
  if (!pin.source.startsWith('file:')) return kept;
  return fetcher.fetchPinned(pin).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    return vendor(kept, project, `${pin.source} no longer holds AdCP ${pin.version}`);
  });
}

/** Copies a tree that could not be fetched again into the project, and pins the copy. */
export function vendor({ pin, tree }: Fetched, { root }: Project, reason?: string): Fetched {
  const folder = `vendor/schemas-${releaseName(pin.version) ?? 'copy'}-${digest(pin.integrity, 8)}`;
  const target = join(root, folder);
  if (!existsSync(target)) writeTree(target, tree);
  else if (treeIntegrity(readTree(target)) !== pin.integrity) {
    throw new InputError(`${folder} has been edited, and sync needs it as it was. Move it away.`);
  }
  if (reason) report(`${reason}, so the lock pins a copy in ${folder}. Commit that too.`);
  const { version, integrity } = pin;
  return { tree, pin: { version, source: `file:${folder}`, path: '.', integrity } };
}

/** The latest tree of each release before `newest` that the source has, but for those `known`. */
export async function earlierInSource(
  source: Source,
  newest: Pin,
  fetcher: Fetcher,
  known: readonly Fetched[] = [],
): Promise<Fetched[]> {
  const found = [...known];
  const trees = (await fetcher.adcpTreesOf(source))
    .filter(({ version }) => isEarlier(version, newest.version))
    .sort((a, b) => latestFirst(a.version ?? '', b.version ?? ''));
  for (const { version, path } of trees) {
    if (found.some(({ pin }) => releaseName(pin.version) === releaseName(version))) continue;
    found.push(await fetcher.fetch({ ...source, choice: path }));
  }
  return found.slice(known.length);
}
