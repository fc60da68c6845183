import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { schemaPaths } from '../load/files/walk.js';
import { InputError } from '../problems.js';
import {
  adcpTrees,
  chooseTree,
  type Listing,
  pathsUnder,
  type TreeChoice,
  treePaths,
} from './choose-tree.js';
import { downloadArchive, readLocalArchive } from './fetch-archive.js';
import type { Pin } from './lock.js';
import { report } from '../progress.js';
import { lockedSource, type Source } from './source.js';
import { readTree, type Tree, treeIntegrity } from './tree.js';

export interface Fetched {
  pin: Pin;
  tree: Tree;
}

/** A source whose files have been listed. */
interface Opened extends Pick<Source, 'source' | 'packageIntegrity'> {
  listing: Listing;
  read(chosen: TreeChoice): Tree | Promise<Tree>;
}

/** Reads trees into memory. A source is fetched once, however many trees are taken from it. */
export class Fetcher {
  readonly #opened = new Map<string, Opened>();

  /** `file:` sources are relative to `root`. */
  constructor(private readonly root: string) {}

  /** The tree, with the pin that finds it again. */
  async fetch(from: Source): Promise<Fetched> {
    const opened = await this.#open(from);
    const { source, packageIntegrity, listing } = opened;
    const { version, path } = chooseTree(listing, from.choice);
    const tree = await opened.read({ version, path });
    const integrity = treeIntegrity(tree);
    return { tree, pin: { version, source, path, packageIntegrity, integrity } };
  }

  async fetchPinned(pin: Pin): Promise<Fetched> {
    const { tree, pin: found } = await this.fetch(lockedSource(pin));
    if (found.integrity !== pin.integrity) {
      throw new InputError(
        `${pin.source} no longer holds the schemas that the lock pins: expected ` +
          `${pin.integrity}, got ${found.integrity}. If you trust the change, pin it again with ` +
          '`adcp-codegen sync --from SOURCE`.',
      );
    }
    return { tree, pin };
  }

  async adcpTreesOf(from: Source): Promise<TreeChoice[]> {
    return adcpTrees((await this.#open(from)).listing);
  }

  async #open(from: Source): Promise<Opened> {
    const opened = this.#opened.get(from.source) ?? (await openSource(from, this.root));
    this.#opened.set(from.source, opened).set(opened.source, opened);
    return opened;
  }
}

async function openSource({ source, packageIntegrity }: Source, root: string): Promise<Opened> {
  if (source.startsWith('npm:')) {
    report(`Fetching ${source}`);
    const { fetchPackage } = await import('./npm-package.js');
    const { id, integrity, tarball } = fetchPackage(source.slice(4), root, packageIntegrity);
    const archive = await openArchive(tarball, source);
    return { ...archive, source: `npm:${id}`, packageIntegrity: integrity };
  }
  if (!source.startsWith('file:')) {
    return { ...(await openArchive(await downloadArchive(source), source)), source };
  }
  const path = resolve(root, source.slice(5));
  if (!existsSync(path)) throw new InputError(`${path}, the source of the schemas, is missing.`);
  const found = statSync(path).isDirectory()
    ? openFolder(path)
    : await openArchive(readLocalArchive(path), path);
  return { ...found, source };
}

function openFolder(folder: string): Pick<Opened, 'listing' | 'read'> {
  const paths = [...schemaPaths(folder)];
  const read = (path: string) =>
    existsSync(join(folder, path)) ? readFileSync(join(folder, path)) : undefined;
  const listing = { label: folder, paths, read };
  return {
    listing,
    read: (chosen) => readTree(join(folder, chosen.path), treePaths(listing, chosen)),
  };
}

async function openArchive(
  archive: Buffer,
  label: string,
): Promise<Pick<Opened, 'listing' | 'read'>> {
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
  async function read(chosen: TreeChoice): Promise<Tree> {
    const folder = posix.join(wrapper, chosen.path);
    const [link] = pathsUnder(links, folder);
    if (link) {
      throw new InputError(`${label} has a link among its schemas: ${link}. Pack the file itself.`);
    }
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
    return tree;
  }
  return { listing, read };
}

/** Archives mostly put everything in one folder, such as npm's `package/`. */
function wrappingFolder(paths: string[]): string {
  const [top = ''] = paths[0]?.split('/') ?? [];
  return paths.every((path) => path.startsWith(`${top}/`)) ? top : '.';
}
