import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';

function isHidden(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules' || name === '__MACOSX';
}

export function isSchemaPath(path: string): boolean {
  return /\.json$/i.test(path) && !path.split('/').some(isHidden);
}

/** The folders and JSON files in a folder, with links followed. */
export function schemaEntries(folder: string): { name: string; isFolder: boolean }[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const { name } = entry;
    if (isHidden(name)) return [];
    const target = entry.isSymbolicLink()
      ? statSync(join(folder, name), { throwIfNoEntry: false })
      : entry;
    const isFolder = target?.isDirectory() ?? false;
    return isFolder || (target?.isFile() && isSchemaPath(name)) ? [{ name, isFolder }] : [];
  });
}

/** Yields the JSON files below a folder, with forward slashes, except in the folders `skipped`. */
export function schemaPaths(root: string, skipped: readonly string[] = []): Generator<string> {
  function* below(prefix: string, parents: string[]): Generator<string> {
    const real = realpathSync.native(join(root, prefix));
    // A link back to a parent would never end.
    if (parents.includes(real)) return;
    for (const { name, isFolder } of schemaEntries(real)) {
      const path = prefix + name;
      if (!isFolder) yield path;
      else if (!skipped.includes(path)) yield* below(`${path}/`, [...parents, real]);
    }
  }
  return below('', []);
}
