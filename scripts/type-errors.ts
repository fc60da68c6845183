import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { repoRoot } from './peers.js';

/** Makes a folder a TypeScript project with this repository's options. */
export function writeTsconfig(folder: string, options: object = {}): void {
  const tsconfig = {
    extends: join(repoRoot, 'tsconfig.json'),
    compilerOptions: { typeRoots: [join(repoRoot, 'node_modules/@types')], ...options },
    include: ['**/*.ts'],
  };
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }\n');
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(tsconfig));
}

/**
 * What the real `tsc` says about every file below a folder. `compiler` holds the `node_modules`
 * that TypeScript is in.
 */
export function typeErrors(folder: string, compiler = repoRoot, options: object = {}): string {
  writeTsconfig(folder, options);
  const tsc = join(compiler, 'node_modules/typescript/bin/tsc');
  const { status, stdout, stderr } = spawnSync(process.execPath, [tsc, '--pretty', 'false'], {
    cwd: folder,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  return status === 0 ? '' : stdout + stderr || 'tsc failed without a message.';
}

/** What users may turn on beyond this repository's options. */
export const strictestOptions = {
  exactOptionalPropertyTypes: true,
  noPropertyAccessFromIndexSignature: true,
  noImplicitReturns: true,
  noFallthroughCasesInSwitch: true,
  allowUnreachableCode: false,
  erasableSyntaxOnly: true,
};
