import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ts } from 'ts-morph';
import type { Config } from '../../config.js';
import { isUntouched } from '../../handlers/seal.js';
import { isWithin } from '../../is-within.js';
import { InputError } from '../../problems.js';
import { hostFor } from './host.js';

export interface UserCode {
  program: ts.Program;
  /** What the user wrote: no dependencies, generated files or untouched stubs. */
  files: ts.SourceFile[];
}

/** The handlers, the files of the project's tsconfig.json, `more`, and all that they import. */
export function openUserCode(config: Config, more: string[]): UserCode {
  const { options, fileNames } = readTsconfig(join(config.root, 'tsconfig.json'));
  const written = fileNames.filter((path) => !isWithin(path, config.out));
  const roots = [...sourcesIn(config.handlers), ...written];
  const userText = roots.map((path) => ts.sys.readFile(path)).join('\n');
  // Global types, such as Node's and the DOM's, are long to parse and hold no wire field.
  const lib = (options.lib ?? ['lib.esnext.d.ts']).filter((name) => name.startsWith('lib.es'));
  const quick = { ...options, strict: true, types: [], lib };
  const program = ts.createProgram([...roots, ...more], quick, hostFor(config, quick, userText));
  const isOwn = (file: ts.SourceFile) =>
    isWithin(file.fileName, config.handlers) ||
    (isWithin(file.fileName, config.root) &&
      !file.text.startsWith('// @generated') &&
      !program.isSourceFileFromExternalLibrary(file));
  const files = program
    .getSourceFiles()
    .filter((file) => !file.isDeclarationFile && isOwn(file) && !isUntouched(file.text));
  return { program, files };
}

function sourcesIn(folder: string): string[] {
  return ts.sys.readDirectory(folder, ['.ts']);
}

function readTsconfig(path: string): Pick<ts.ParsedCommandLine, 'options' | 'fileNames'> {
  const fallback = { module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ES2023 };
  if (!existsSync(path)) return { options: fallback, fileNames: [] };
  const parsed = ts.getParsedCommandLineOfConfigFile(path, undefined, {
    ...ts.sys,
    onUnRecoverableConfigFileDiagnostic: ({ messageText }) => {
      throw new InputError(
        `tsconfig.json: error: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`,
      );
    },
  });
  return parsed ?? { options: fallback, fileNames: [] };
}
