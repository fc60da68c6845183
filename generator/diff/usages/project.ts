import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Project, ts } from 'ts-morph';
import type { Config } from '../../config.js';
import { isUntouched } from '../../handlers/seal.js';
import { isWithin } from '../../is-within.js';
import { InputError } from '../../problems.js';

export interface UserCode {
  program: ts.Program;
  /** What the user wrote: no dependencies, generated files or untouched stubs. */
  files: ts.SourceFile[];
}

/** The handlers, the files of the project's tsconfig.json, `more`, and all that they import. */
export function openUserCode(config: Config, more: string[]): UserCode {
  const { options, fileNames } = readTsconfig(join(config.root, 'tsconfig.json'));
  const project = new Project({
    compilerOptions: { ...options, strict: true, types: [] },
    // Global types, such as Node's, are long to parse and hold no wire field.
    resolutionHost: () => ({
      resolveTypeReferenceDirectives: (names) => names.map(() => undefined),
    }),
  });
  const written = fileNames.filter((path) => !isWithin(path, config.out));
  for (const path of [...sourcesIn(config.handlers), ...written])
    project.addSourceFileAtPathIfExists(path);
  blankUnusedChecks(project, config.out);
  for (const path of more) project.addSourceFileAtPathIfExists(path);

  const program = project.getProgram().compilerObject;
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

/** Most generated code has no types to offer, and would take seconds to parse. Nothing is saved. */
function blankUnusedChecks(project: Project, out: string): void {
  const code = project
    .getSourceFiles()
    .map((file) => file.getFullText())
    .join('\n');
  for (const path of ['validators', 'wire', 'fields'].flatMap((it) => sourcesIn(join(out, it)))) {
    const module = relative(out, path).replaceAll('\\', '/').slice(0, -'.ts'.length);
    if (!code.includes(module))
      project.createSourceFile(path, '// @generated', { overwrite: true });
  }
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
