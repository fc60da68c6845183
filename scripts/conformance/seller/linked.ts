import { cpSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { manifest } from '../../../generator/manifest.js';
import { repoRoot } from '../../peers.js';
import { tempFolder } from '../../scratch.js';
import { run } from '../scaffold/shell.js';

export const salesSpecialisms = ['--specialism=sales-guaranteed,sales-non-guaranteed'];

let building: Promise<string> | undefined;

/** The package as it is installed. Its `init` need not build it again, as that of the sources does. */
async function build(folder: string): Promise<string> {
  for (const path of ['package.json', ...manifest.files.filter((path) => path !== 'dist')])
    cpSync(join(repoRoot, path), join(folder, path), { recursive: true });
  await run(repoRoot, 'npx tsx scripts/build.ts', folder);
  symlinkSync(join(repoRoot, 'node_modules'), join(folder, 'node_modules'), 'junction');
  return folder;
}

/** Gives a project a build of this checkout, and its dependencies, with no `npm install`. */
async function link(project: string, built: string): Promise<void> {
  const modules = join(project, 'node_modules');
  const self = join(modules, 'adcp-codegen');
  // Only the built declarations let a project's compiler put its own types in the core's place.
  for (const name of ['dist', 'package.json'])
    cpSync(join(built, name), join(self, name), { recursive: true });
  for (const name of ['agents', 'templates'])
    symlinkSync(join(repoRoot, name), join(self, name), 'junction');
  for (const name of readdirSync(join(repoRoot, 'node_modules'))) {
    if (name === 'adcp-codegen') continue;
    symlinkSync(join(repoRoot, 'node_modules', name), join(modules, name), 'junction');
  }
}

/** Scaffolds a project that runs on a build of this checkout. */
export async function scaffoldLinked(project: string, ...initFlags: string[]): Promise<string> {
  const built = await (building ??= build(tempFolder()));
  const main = join(built, 'dist/generator/cli/main.js');
  await run(repoRoot, 'node', main, 'init', project, ...initFlags);
  await link(project, built);
  return project;
}

/** The arguments that make Node run this repository's CLI from any folder. */
export const cli = [
  '--import',
  import.meta.resolve('tsx'),
  join(repoRoot, 'generator/cli/main.ts'),
];
