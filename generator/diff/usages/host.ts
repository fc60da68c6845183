import { join, relative } from 'node:path';
import { Project, ts } from 'ts-morph';
import type { Config } from '../../config.js';
import { isWithin } from '../../is-within.js';

/** Where ts-morph keeps TypeScript's own declarations, which it has in memory only. */
const libFolder = '/node_modules/typescript/lib';

/** Generated code that has no types to offer, and would take seconds to parse. */
const checkFolders = ['validators', 'wire', 'fields', 'releases'];

/** The runtime's query builder and logger. Their types are the slowest to check, and name no wire field. */
const runtimeLibrary = /\/node_modules\/(kysely|pino)\//;
const exactModule = /\/runtime\/exact(\.d)?\.ts$/;

/** `Exact` walks a whole reply to find its faults, which is `tsc`'s job. Here anything passes. */
function withoutExact(text: string): string {
  const renamed = text.replaceAll(/export type (Exact|Returned)</g, 'type Whole$1<');
  return `${renamed}
    export type Exact<Value, Spec> = unknown;
    export type Returned<Value, Spec> = Spec | Promise<Spec>;`;
}

/** Reads files for a program that is only asked for types, and so skips all that it can. */
export function hostFor(
  { out }: Config,
  options: ts.CompilerOptions,
  userText: string,
): ts.CompilerHost {
  const libs = new Project({ useInMemoryFileSystem: true }).getModuleResolutionHost();
  const isUnusedCheck = (path: string) =>
    checkFolders.some((folder) => isWithin(path, join(out, folder))) &&
    !userText.includes(relative(out, path).replaceAll('\\', '/').slice(0, -'.ts'.length));
  const host = ts.createCompilerHost(options, true);
  return {
    ...host,
    jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
    resolveTypeReferenceDirectiveReferences: (references) =>
      references.map(() => ({ resolvedTypeReferenceDirective: undefined })),
    getDefaultLibLocation: () => libFolder,
    getDefaultLibFileName: () => `${libFolder}/lib.es2023.d.ts`,
    getSourceFile(path, language) {
      const reader = path.startsWith(`${libFolder}/`) ? libs : host;
      const isSkipped = isUnusedCheck(path) || runtimeLibrary.test(path);
      const text = isSkipped ? '// @generated' : reader.readFile(path);
      if (text === undefined) return undefined;
      return ts.createSourceFile(
        path,
        exactModule.test(path) ? withoutExact(text) : text,
        language,
      );
    },
  };
}
