import { cpSync, existsSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { repoRoot, sdkTree } from '../../peers.js';
import { tempFolder } from '../../scratch.js';
import { run } from '../scaffold/shell.js';

const commits = {
  '0.1.0': 'abedc0aa2ea3daa4d0f749eeec8dc9d8f6f3d18a',
  '0.2.0': '8568d720984b193cce332f550a8ee3f543b717c3',
};

export type Release = keyof typeof commits;

export const bothSales = ['--specialism=sales-guaranteed', '--specialism=sales-non-guaranteed'];

/** A seller as the release scaffolded and installed it; on AdCP 3.2 if it could. It is made once, and copied. */
export async function releasedSeller(release: Release): Promise<string> {
  const released = commits[release];
  const kept = join(repoRoot, '.cache/releases', released);
  if (!existsSync(kept)) {
    const source = await checkOut(released);
    await run(source, 'npm ci --ignore-scripts');
    const cli = join(source, 'generator/cli/main.ts');
    const seller = join(tempFolder(), 'seller');
    // From our root, where it finds the schemas without a download.
    await run(repoRoot, 'npx tsx', cli, 'init', seller, ...bothSales);
    await run(seller, 'npm install');
    if (release === '0.2.0') {
      await run(seller, 'npx adcp-codegen sync --from', sdkTree('3.2.0-beta.5'));
      await run(seller, 'npm run codegen');
    }
    copy(seller, `${kept}.partial`);
    renameSync(`${kept}.partial`, kept);
  }
  return copy(kept, join(tempFolder(), 'seller'));
}

function copy(from: string, to: string): string {
  cpSync(from, to, { recursive: true, verbatimSymlinks: true });
  return to;
}

async function checkOut(released: string): Promise<string> {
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
