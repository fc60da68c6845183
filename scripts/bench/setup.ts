// Times `sync` and `init` through the built CLI, beside the same job done with npm and tar.
import { execSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { loadConfig } from '../../generator/config.js';
import { ensureCache } from '../../generator/sync/index.js';
import { defaultLock } from '../../generator/sync/lock.js';
import { repoRoot } from '../peers.js';
import { tempFolder } from '../scratch.js';
import { builtCli, inRounds, type Measured, printTable, timeNode } from './timing.js';

interface Job {
  name: string;
  args: string[];
  /** A new folder for each run, unless given. */
  cwd?: string;
  byHand?: string;
}

const config = loadConfig(repoRoot);
await ensureCache(config);
const { source, path } = defaultLock();

function timeShell(command: string): Measured {
  const cwd = tempFolder();
  const started = performance.now();
  execSync(command, { cwd, stdio: 'pipe' });
  return { seconds: (performance.now() - started) / 1000, megabytes: NaN };
}

function archiveJob(copies: number): Job {
  const cwd = tempFolder();
  for (let copy = 0; copy < copies; copy++) {
    cpSync(config.schemas, join(cwd, `tree/part-${copy}`), { recursive: true });
  }
  const archive = join(cwd, 'tree.tgz');
  execSync(`tar czf tree.tgz tree && shasum -a 256 "${archive}" > tree.tgz.sha256`, { cwd });
  return {
    name: `sync, an archive of ${copies}x AdCP 3.1`,
    args: ['sync', '--from', `${archive}#.`],
    byHand: `shasum -c "${archive}.sha256" && tar xzf "${archive}"`,
  };
}

const synced = tempFolder();
timeNode([builtCli, 'sync'], synced);
const jobs: Job[] = [
  {
    name: "sync, the locked npm package (in npm's cache)",
    args: ['sync'],
    byHand: `npm pack --silent --prefer-offline ${source.slice(4)} && tar xzf *.tgz package/${path}`,
  },
  archiveJob(1),
  archiveJob(10),
  { name: 'sync, verifying a full cache', args: ['sync'], cwd: synced },
  { name: 'init, one stub', args: ['init', 'agent', '--specialism', 'signal-owned'] },
  { name: 'init, the seller', args: ['init', 'agent', '--specialism', 'sales-guaranteed'] },
];

const rows = jobs.map(({ name, args, cwd, byHand }) => {
  const { ours, theirs } = inRounds(3, {
    ours: () => timeNode([builtCli, ...args], cwd ?? tempFolder()),
    theirs: () => timeShell(byHand ?? 'true'),
  });
  const peer = [`${theirs.seconds.toFixed(2)} s`, `${(theirs.seconds / ours.seconds).toFixed(1)}x`];
  const own = [`${ours.seconds.toFixed(2)} s`, `${ours.megabytes.toFixed(0)} MB`];
  return [name, ...own, ...(byHand ? peer : ['', ''])];
});
printTable(['Job', 'adcp-codegen', 'Memory', 'npm, shasum and tar', 'Ratio'], rows);
