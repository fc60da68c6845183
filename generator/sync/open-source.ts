import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { inspectCache, folderOf, type Project, stampName } from './cache.js';
import { type Fetched, Fetcher } from './fetch-tree.js';
import { defaultLock, pinsOf, readLock } from './lock.js';
import { formerTrees } from './previous.js';
import { officialSource, parseSource, parseVersion } from './source.js';
import { temporaryFolder } from './temporary.js';
import { writeTree } from './tree.js';

export interface OpenedSource {
  /** Or one file. Lasts until the process exits. */
  folder: string;
  label: string;
}

export async function open(text: string, project: Project): Promise<OpenedSource> {
  const isOnDisk = existsSync(text);
  if (isOnDisk && (statSync(text).isDirectory() || !isArchive(text)))
    return { folder: resolve(text), label: text };
  const fetcher = new Fetcher(project.root);
  const version = isOnDisk ? undefined : parseVersion(text);
  if (!version) return unpack(await fetcher.fetch(parseSource(text, project.root)), text);

  const locks = [readLock(project.lock) ?? [], defaultLock()].flat();
  const pin = locks.flatMap(pinsOf).find((each) => each.version === version);
  const folder = heldTree(version, project);
  if (folder) return { folder, label: version };
  return unpack(await (pin ? fetcher.fetchPinned(pin) : fetcher.fetch(officialSource(text))), text);
}

function isArchive(path: string): boolean {
  const bytes = readFileSync(path);
  return /\.(?:tgz|tar|gz)$/i.test(path) || (bytes[0] === 0x1f && bytes[1] === 0x8b);
}

/** Where the project still has this version: in its cache, or in one that a sync replaced. */
function heldTree(version: string, project: Project): string | undefined {
  for (const cache of [project.schemas, ...formerTrees(project)]) {
    const stamp = readLock(join(cache, stampName));
    const pin = stamp && pinsOf(stamp).find((each) => each.version === version);
    if (pin && inspectCache(cache).kind === 'synced') return folderOf(pin, stamp, cache);
  }
  return undefined;
}

function unpack({ tree, pin }: Fetched, text: string): OpenedSource {
  const folder = temporaryFolder();
  writeTree(folder, tree);
  return { folder, label: pin.version ?? text };
}
