import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { repoRoot } from '../../peers.js';
import { run } from '../scaffold/shell.js';

export const salesSpecialisms = ['--specialism=sales-guaranteed,sales-non-guaranteed'];

/** Scaffolds a project that runs on this repository's sources and packages, with no `npm install`. */
export async function scaffoldLinked(project: string, ...initFlags: string[]): Promise<string> {
  await run(repoRoot, 'npx tsx generator/cli/main.ts init', project, ...initFlags);
  const modules = join(project, 'node_modules');
  const self = join(modules, 'adcp-codegen');
  mkdirSync(self, { recursive: true });
  for (const name of readdirSync(join(repoRoot, 'node_modules'))) {
    if (name === 'adcp-codegen') continue;
    symlinkSync(join(repoRoot, 'node_modules', name), join(modules, name), 'junction');
  }
  for (const name of ['runtime', 'agents'])
    symlinkSync(join(repoRoot, name), join(self, name), 'junction');
  const manifest = readFileSync(join(repoRoot, 'package.json'), 'utf8');
  writeFileSync(join(self, 'package.json'), manifest.replaceAll(/\/dist(\/.+)\.js"/g, '$1.ts"'));
  return project;
}

/** The arguments that make Node run this repository's CLI from any folder. */
export const cli = [
  '--import',
  import.meta.resolve('tsx'),
  join(repoRoot, 'generator/cli/main.ts'),
];
