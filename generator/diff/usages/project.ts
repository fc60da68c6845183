import { existsSync } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';
import { Project, ts } from 'ts-morph';
import type { Config } from '../../config.js';
import { isUntouched } from '../../handlers/seal.js';
import { InputError } from '../../problems.js';

export interface UserCode {
  program: ts.Program;
  /** What the user wrote: no dependencies, generated files or untouched stubs. */
  files: ts.SourceFile[];
}

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !way.startsWith('..') && !isAbsolute(way);
}

/** The handlers, the files of the project's tsconfig.json, `more`, and all that they import. */
export function openUserCode(config: Config, more: string[]): UserCode {
  const project = openProject(join(config.root, 'tsconfig.json'));
  const handlers = project.addDirectoryAtPathIfExists(config.handlers, { recursive: true });
  handlers?.addSourceFilesAtPaths('**/*.ts');
  for (const path of more) project.addSourceFileAtPathIfExists(path);

  const program = project.getProgram().compilerObject;
  const isOwn = (file: ts.SourceFile) =>
    isWithin(config.handlers, file.fileName) ||
    (isWithin(config.root, file.fileName) &&
      !file.text.startsWith('// @generated') &&
      !program.isSourceFileFromExternalLibrary(file));
  const files = program
    .getSourceFiles()
    .filter((file) => !file.isDeclarationFile && isOwn(file) && !isUntouched(file.text));
  return { program, files };
}

function openProject(tsConfigFilePath: string): Project {
  const compilerOptions = { strict: true, types: [] };
  if (!existsSync(tsConfigFilePath)) {
    const [module, target] = [ts.ModuleKind.NodeNext, ts.ScriptTarget.ES2023];
    return new Project({ compilerOptions: { ...compilerOptions, module, target } });
  }
  try {
    return new Project({ tsConfigFilePath, compilerOptions });
  } catch (error) {
    throw new InputError(`tsconfig.json: error: ${(error as Error).message}`);
  }
}
