import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { repoRoot } from '../../peers.js';
import { run } from './shell.js';

/** Commits the work tree as it stands to a new repository, which has no `dist/` and no cache. */
export async function snapshot(folder: string): Promise<string> {
  const paths = await run(repoRoot, 'git ls-files -z --cached --others --exclude-standard');
  for (const path of paths.split('\0')) {
    if (path && existsSync(join(repoRoot, path))) cpSync(join(repoRoot, path), join(folder, path));
  }
  await commitAll(folder);
  symlinkSync(join(repoRoot, 'node_modules'), join(folder, 'node_modules'), 'junction');
  return folder;
}

export async function commitAll(folder: string): Promise<void> {
  await run(folder, 'git init');
  await run(folder, 'git add -A');
  await run(folder, 'git commit -m Start');
}

export async function pack(clone: string, folder: string): Promise<string> {
  mkdirSync(folder);
  await run(clone, 'npm pack --pack-destination', folder);
  return join(folder, ...readdirSync(folder));
}

/** Makes an empty project and installs the package into it from a tarball or a git URL. */
export async function installInto(folder: string, source: string): Promise<string> {
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }\n');
  await run(folder, 'npm install', source);
  return folder;
}
