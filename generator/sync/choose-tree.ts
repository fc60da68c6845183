import { posix } from 'node:path';
import { parseJson } from '../load/files/json-file.js';
import { InputError } from '../problems.js';
import { parseVersion } from './source.js';

/** The JSON files of an archive or a folder. */
export interface Listing {
  label: string;
  paths: string[];
  read(path: string): Buffer | undefined;
}

export interface TreeChoice {
  /** The tree's folder in the listing; `.` for the whole of it. */
  path: string;
  /** Set for an AdCP tree. */
  version?: string;
}

/** The paths inside a folder, relative to it. */
export function pathsUnder(paths: string[], folder: string): string[] {
  if (folder === '.') return paths;
  const prefix = `${folder}/`;
  return paths.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
}

/** The files that make up the tree. AdCP's `bundled/` and `mcp/` only repeat the others. */
export function treePaths(listing: Listing, { path, version }: TreeChoice): string[] {
  const paths = pathsUnder(listing.paths, path);
  return version ? paths.filter((file) => !/^(bundled|mcp)\//.test(file)) : paths;
}

/** Finds the tree that `choice`, a folder or a version, names; without one, the only tree. */
export function chooseTree(listing: Listing, choice?: string): TreeChoice {
  if (listing.paths.length === 0) throw new InputError(`${listing.label} holds no JSON files.`);
  const folder = choice && posix.join(choice, '.');
  if (folder && pathsUnder(listing.paths, folder).length > 0) {
    return { path: folder, version: adcpVersion(listing, folder) };
  }

  const trees = adcpTrees(listing);
  if (!choice && trees.length === 0) return { path: '.' };
  const [match, ...others] = choice ? matching(trees, choice) : trees;
  if (match && others.length === 0) return match;

  const fault = match ? 'holds several schema trees' : `holds no tree "${choice}"`;
  const advice = trees.length > 0 ? ' Give a version, or add #FOLDER to the source:' : '';
  const rows = trees.map(({ version = '', path }) => `\n  ${version.padEnd(14)} #${path}`);
  throw new InputError(`${listing.label} ${fault}.${advice}${rows.join('')}`);
}

function matching(trees: TreeChoice[], choice: string): TreeChoice[] {
  const wanted = parseVersion(choice) ?? choice;
  const exact = trees.filter(({ version }) => version === wanted);
  return exact.length > 0
    ? exact
    : trees.filter(({ version }) => version?.startsWith(`${wanted}.`));
}

/** Outermost trees only: one that lies within another is a part of it. */
export function adcpTrees(listing: Listing): TreeChoice[] {
  const folders = listing.paths
    .filter((path) => posix.basename(path) === 'index.json')
    .map((path) => posix.dirname(path));
  const trees: TreeChoice[] = [];
  for (const path of new Set(folders.sort())) {
    if (trees.some((tree) => tree.path === '.' || path.startsWith(`${tree.path}/`))) continue;
    const version = adcpVersion(listing, path);
    if (version) trees.push({ path, version });
  }
  return trees;
}

function adcpVersion(listing: Listing, folder: string): string | undefined {
  const path = posix.join(folder, 'index.json');
  const content = listing.read(path);
  if (!content?.includes('"adcp_version"')) return undefined;
  const index: Record<string, unknown> = {
    ...(parseJson(new TextDecoder().decode(content), `${listing.label}/${path}`) as object),
  };
  // The index of the compliance suite has a version too, but lists no schemas.
  return index.schemas && typeof index.adcp_version === 'string' ? index.adcp_version : undefined;
}
