import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { schemaPaths } from '../load/files/walk.js';
import { InputError } from '../problems.js';
import { chooseTree, type Listing, pathsUnder, type TreeChoice, treePaths } from './choose-tree.js';
import { downloadArchive, readLocalArchive } from './fetch-archive.js';
import { type Lock, lockVersion } from './lock.js';
import { report } from './progress.js';
import { lockedSource, type Source } from './source.js';
import { readTree, type Tree, treeIntegrity } from './tree.js';

export interface Fetched {
  lock: Lock;
  tree: Tree;
}

type Found = TreeChoice & { tree: Tree };

/** Reads a tree into memory, with the lock that pins it. */
export async function fetchTree(from: Source, root: string): Promise<Fetched> {
  const { version, source, path, packageIntegrity, tree } = await find(from, root);
  const integrity = treeIntegrity(tree);
  return { tree, lock: { lockVersion, version, source, path, packageIntegrity, integrity } };
}

export async function fetchLocked(lock: Lock, root: string): Promise<Fetched> {
  const { tree, lock: found } = await fetchTree(lockedSource(lock), root);
  if (found.integrity !== lock.integrity) {
    throw new InputError(
      `${lock.source} no longer holds the schemas that the lock pins: expected ` +
        `${lock.integrity}, got ${found.integrity}. If you trust the change, pin it again with ` +
        '`adcp-codegen sync --from SOURCE`.',
    );
  }
  return { tree, lock };
}

async function find(from: Source, root: string): Promise<Source & Found> {
  const { source, choice } = from;
  if (source.startsWith('npm:')) {
    report(`Fetching ${source}`);
    const { fetchPackage } = await import('./npm-package.js');
    const { id, integrity, tarball } = fetchPackage(source.slice(4), root, from.packageIntegrity);
    const found = await inArchive(tarball, source, choice);
    return { ...found, source: `npm:${id}`, packageIntegrity: integrity };
  }
  if (!source.startsWith('file:')) {
    return { ...(await inArchive(await downloadArchive(source), source, choice)), source };
  }
  const path = resolve(root, source.slice(5));
  if (!existsSync(path)) throw new InputError(`${path}, the source of the schemas, is missing.`);
  const found = statSync(path).isDirectory()
    ? inFolder(path, choice)
    : await inArchive(readLocalArchive(path), path, choice);
  return { ...found, source };
}

function inFolder(folder: string, choice?: string): Found {
  const paths = [...schemaPaths(folder)];
  const read = (path: string) =>
    existsSync(join(folder, path)) ? readFileSync(join(folder, path)) : undefined;
  const listing = { label: folder, paths, read };
  const chosen = chooseTree(listing, choice);
  return { ...chosen, tree: readTree(join(folder, chosen.path), treePaths(listing, chosen)) };
}

async function inArchive(archive: Buffer, label: string, choice?: string): Promise<Found> {
  const { readArchive } = await import('./archive.js');
  // AdCP's copies are most of its bytes. A tree that needs such a folder costs a second pass.
  const isLikelyWanted = (path: string) => !/(^|\/)(bundled|mcp)\//.test(path);
  const { paths, links, files } = await readArchive(archive, label, isLikelyWanted);

  const wrapper = wrappingFolder(paths);
  const listing: Listing = {
    label,
    paths: pathsUnder(paths, wrapper),
    read: (path) => files.get(posix.join(wrapper, path)),
  };
  const chosen = chooseTree(listing, choice);
  const folder = posix.join(wrapper, chosen.path);
  const [link] = pathsUnder(links, folder);
  if (link)
    throw new InputError(`${label} has a link among its schemas: ${link}. Pack the file itself.`);

  const wanted = new Map(
    treePaths(listing, chosen).map((path) => [posix.join(folder, path), path]),
  );
  const complete = [...wanted.keys()].every((path) => files.has(path))
    ? files
    : (await readArchive(archive, label, (path) => wanted.has(path))).files;
  const tree: Tree = new Map();
  for (const [pathInArchive, content] of complete) {
    const path = wanted.get(pathInArchive);
    if (path) tree.set(path, content);
  }
  return { ...chosen, tree };
}

/** Archives mostly put everything in one folder, such as npm's `package/`. */
function wrappingFolder(paths: string[]): string {
  const [top = ''] = paths[0]?.split('/') ?? [];
  return paths.every((path) => path.startsWith(`${top}/`)) ? top : '.';
}
