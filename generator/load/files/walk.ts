import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';

function isHidden(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules' || name === '__MACOSX';
}

export function isSchemaPath(path: string): boolean {
  return /\.json$/i.test(path) && !path.split('/').some(isHidden);
}

/** Like `isSchemaPath`, but YAML counts too. `sync` copies only JSON. */
export function isSourcePath(path: string): boolean {
  return isSchemaPath(path.replace(/\.ya?ml$/i, '.json'));
}

/** The folders and wanted files in a folder, with links followed. */
export function schemaEntries(
  folder: string,
  isWanted = isSchemaPath,
): { name: string; isFolder: boolean }[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const { name } = entry;
    if (isHidden(name)) return [];
    const target = entry.isSymbolicLink()
      ? statSync(join(folder, name), { throwIfNoEntry: false })
      : entry;
    const isFolder = target?.isDirectory() ?? false;
    return isFolder || (target?.isFile() && isWanted(name)) ? [{ name, isFolder }] : [];
  });
}

/** Yields the wanted files below a folder, with forward slashes, except in the folders `skipped`. */
export function schemaPaths(
  root: string,
  skipped: readonly string[] = [],
  isWanted = isSchemaPath,
): Generator<string> {
  function* below(prefix: string, parents: string[]): Generator<string> {
    const real = realpathSync.native(join(root, prefix));
    // A link back to a parent would never end.
    if (parents.includes(real)) return;
    for (const { name, isFolder } of schemaEntries(real, isWanted)) {
      const path = prefix + name;
      if (!isFolder) yield path;
      else if (!skipped.includes(path)) yield* below(`${path}/`, [...parents, real]);
    }
  }
  return below('', []);
}
