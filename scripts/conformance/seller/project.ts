import { join } from 'node:path';
import { repoRoot } from '../../peers.js';
import { tempFolder } from '../../scratch.js';
import { run } from '../scaffold/shell.js';

/** A fresh, unedited seller with both sales specialisms, installed. Returns its folder. */
export async function scaffoldSeller(): Promise<string> {
  const project = join(tempFolder(), 'seller');
  const specialisms = ['--specialism=sales-guaranteed', '--specialism=sales-non-guaranteed'];
  await run(repoRoot, 'npx tsx generator/cli/main.ts init', project, ...specialisms);
  await run(project, 'npm install');
  return project;
}
