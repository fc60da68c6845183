import { posix, resolve } from 'node:path';
import { authorship } from '../emit/header.js';
import type { Stub } from '../emit/index.js';
import { layout } from '../emit/layout.js';
import type { Files } from '../model/types.js';
import { canonicalText, readIfPresent } from '../write/disk.js';

export interface HandlerSite {
  /** The handlers' folder, and how imports reach the output folder from it. */
  folder: string;
  outPath: string;
  files: Files;
}

export interface Move {
  to: string;
  /** Set when the file is now the handler of another tool than the one that it imports. */
  exportName?: string;
}

const generatedImport =
  /^(\..*?)\/((?:(?:types|validators|tools|seller|signals)\/.+?)|spec|client|server)(\.[jt]s)?$/;

/** Which of a handler's imports of generated code point to where it no longer is. */
export function findMoves(
  specifiers: readonly string[],
  stub: Stub,
  { folder, outPath, files }: HandlerSite,
): Map<string, Move> {
  const imports = specifiers.flatMap((specifier) => {
    const [, prefix, module, extension = ''] = generatedImport.exec(specifier) ?? [];
    if (prefix === undefined) return [];
    const path = `${module}.ts`;
    const there = readIfPresent(resolve(folder, prefix, path));
    const isUsersOwn = there !== undefined && authorship(path, canonicalText(there)) === 'foreign';
    return isUsersOwn ? [] : [{ specifier, prefix, path, extension }];
  });
  const toolImports = imports.filter(({ path }) => path.startsWith('tools/'));
  const own =
    toolImports.find(({ path }) => path === layout.tool(stub)) ??
    (toolImports.length === 1 ? toolImports.find(({ path }) => !files.has(path)) : undefined);

  const moves = new Map<string, Move>();
  for (const each of imports) {
    // Only the folder that the handler's own tool came from is known to be this output.
    if (each.prefix !== (own?.prefix ?? outPath)) continue;
    const path = each === own ? layout.tool(stub) : currentPath(each.path, files);
    const isInPlace = resolve(folder, each.prefix) === resolve(folder, outPath);
    if (path === undefined || (isInPlace && path === each.path)) continue;
    moves.set(each.specifier, {
      to: `${outPath}/${path.replace(/\.ts$/, each.extension)}`,
      exportName: each === own && path !== each.path ? stub.exportName : undefined,
    });
  }
  return moves;
}

/** A schema that moved to another folder of the tree is found again by its file name. */
function currentPath(path: string, files: Files): string | undefined {
  if (files.has(path)) return path;
  const kind = `${path.split('/', 1)[0]}/`;
  const ending = `/${posix.basename(path)}`;
  const namesakes = [...files.keys()].filter(
    (each) => each.startsWith(kind) && each.endsWith(ending),
  );
  return namesakes.length === 1 ? namesakes[0] : undefined;
}
