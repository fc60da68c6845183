import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { repoRoot } from './peers.js';

/** What the real `tsc` says about every file below a folder, under this repository's options. */
export function typeErrors(folder: string): string {
  const tsconfig = {
    extends: join(repoRoot, 'tsconfig.json'),
    compilerOptions: { typeRoots: [join(repoRoot, 'node_modules/@types')] },
    include: ['**/*.ts'],
  };
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }\n');
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(tsconfig));
  const tsc = join(repoRoot, 'node_modules/typescript/bin/tsc');
  const { status, stdout, stderr } = spawnSync(process.execPath, [tsc, '--pretty', 'false'], {
    cwd: folder,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  return status === 0 ? '' : stdout + stderr || 'tsc failed without a message.';
}
