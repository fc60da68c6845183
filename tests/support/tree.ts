import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { repoRoot } from '../../scripts/peers.js';

export { tempFolder } from '../../scripts/scratch.js';
export { repoRoot };

export const adcpTree = join(repoRoot, 'schemas/cache');

/** Writes strings and buffers as they are, and any other value as JSON. Returns the folder. */
export function writeTree(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), isRaw ? content : JSON.stringify(content, null, 2));
  }
  return folder;
}

/** The text of every file below a folder, by path. */
export function readTree(folder) {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .sort();
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
}

export const cliCommand = [
  '--import',
  import.meta.resolve('tsx'),
  join(repoRoot, 'generator/cli/main.ts'),
];

/** Runs the CLI from source. Returns `{ status, stdout, stderr }`. */
export function cli(args, { cwd = repoRoot, input = '', env = {} } = {}) {
  return spawnSync(process.execPath, [...cliCommand, ...args], {
    cwd,
    input,
    encoding: 'utf8',
    env: { ...process.env, FORCE_COLOR: undefined, NO_COLOR: '1', ...env },
  });
}
