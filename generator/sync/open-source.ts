import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { holds, inspectCache, type Project } from './cache.js';
import { type Fetched, fetchLocked, fetchTree } from './fetch-tree.js';
import { readLock } from './lock.js';
import { officialSource, parseSource, parseVersion } from './source.js';
import { temporaryFolder } from './temporary.js';
import { writeTree } from './tree.js';

export interface OpenedSource {
  /** Lasts until the process exits. */
  folder: string;
  label: string;
}

export async function open(text: string, project: Project): Promise<OpenedSource> {
  const isOnDisk = existsSync(text);
  if (isOnDisk && statSync(text).isDirectory()) return { folder: resolve(text), label: text };
  const version = isOnDisk ? undefined : parseVersion(text);
  if (!version) return unpack(await fetchTree(parseSource(text, project.root), project.root), text);

  const lock = readLock(project.lock);
  if (lock?.version !== version)
    return unpack(await fetchTree(officialSource(text), project.root), text);
  if (holds(inspectCache(project.schemas), lock))
    return { folder: project.schemas, label: version };
  return unpack(await fetchLocked(lock, project.root), text);
}

function unpack({ tree, lock }: Fetched, text: string): OpenedSource {
  const folder = temporaryFolder();
  writeTree(folder, tree);
  return { folder, label: lock.version ?? text };
}
