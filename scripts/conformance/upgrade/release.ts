import { cpSync, existsSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { repoRoot } from '../../peers.js';
import { tempFolder } from '../../scratch.js';
import { run } from '../scaffold/shell.js';

/** The commit of 0.1.0. */
const released = 'abedc0aa2ea3daa4d0f749eeec8dc9d8f6f3d18a';

export const bothSales = ['--specialism=sales-guaranteed', '--specialism=sales-non-guaranteed'];

/** A seller as the release scaffolded, installed and built it. It is made once, and copied. */
export async function releasedSeller(): Promise<string> {
  const kept = join(repoRoot, '.cache/releases', released);
  if (!existsSync(kept)) {
    const source = await checkOut();
    await run(source, 'npm ci --ignore-scripts');
    const cli = join(source, 'generator/cli/main.ts');
    const seller = join(tempFolder(), 'seller');
    // From our root, where it finds the schemas without a download.
    await run(repoRoot, 'npx tsx', cli, 'init', seller, ...bothSales);
    await run(seller, 'npm install');
    await run(seller, 'npm run build');
    copy(seller, `${kept}.partial`);
    renameSync(`${kept}.partial`, kept);
  }
  return copy(kept, join(tempFolder(), 'seller'));
}

function copy(from: string, to: string): string {
  cpSync(from, to, { recursive: true, verbatimSymlinks: true });
  return to;
}

async function checkOut(): Promise<string> {
  // A shallow clone does not have the commit.
  await run(repoRoot, 'git cat-file -e', released).catch(() =>
    run(repoRoot, 'git fetch --depth=1 origin', released),
  );
  const folder = tempFolder();
  await run(repoRoot, 'git archive --output', join(folder, 'source.tar'), released);
  mkdirSync(join(folder, 'source'));
  await run(folder, 'tar -xf source.tar -C source');
  return join(folder, 'source');
}
