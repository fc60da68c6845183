import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { schemaPaths } from '../load/files/walk.js';
import { meter } from './limits.js';

/** File contents by path, with forward slashes. */
export type Tree = Map<string, Buffer>;

export function readTree(folder: string, paths: Iterable<string> = schemaPaths(folder)): Tree {
  const countEntries = meter('entries', folder);
  const countBytes = meter('schemaBytes', folder);
  const tree: Tree = new Map();
  for (const path of paths) {
    const file = join(folder, path);
    countEntries(1);
    countBytes(statSync(file).size);
    tree.set(path, readFileSync(file));
  }
  return tree;
}

export function writeTree(folder: string, tree: Tree): void {
  for (const parent of new Set([...tree.keys()].map((path) => dirname(path)))) {
    mkdirSync(join(folder, parent), { recursive: true });
  }
  // Where the file system ignores case, `wx` keeps one schema from silently replacing another.
  for (const [path, content] of tree) writeFileSync(join(folder, path), content, { flag: 'wx' });
}

/** Ignores BOMs and line endings, so that a checkout on Windows has the same hash. */
export function treeIntegrity(tree: Tree): string {
  const hash = createHash('sha256');
  const files = [...tree].map(([path, content]) => [path.normalize(), content] as const);
  for (const [path, content] of files.sort(([a], [b]) => (a < b ? -1 : 1))) {
    // Latin-1 maps bytes to characters one to one.
    const bytes = content
      .toString('latin1')
      .replace(/^\xEF\xBB\xBF/, '')
      .replaceAll('\r\n', '\n');
    hash.update(`${path}\0${bytes.length}\0`).update(bytes, 'latin1');
  }
  return `sha256-${hash.digest('base64')}`;
}
