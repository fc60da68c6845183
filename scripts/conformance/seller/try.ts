// Usage: tsx scripts/conformance/seller/try.ts FOLDER [INIT FLAGS] [-- [COMPLY ARGUMENTS]]
// Scaffolds from the work tree unless FOLDER exists. After `--`, runs `comply` on it.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { officialSdkFolder } from '../../peers.js';
import { cli, salesSpecialisms, scaffoldLinked } from './linked.js';

const [folder, ...words] = process.argv.slice(2);
if (!folder) throw new Error('Name a folder to scaffold into.');
const dashes = words.indexOf('--');
const initFlags = dashes < 0 ? words : words.slice(0, dashes);
if (!initFlags.some((flag) => flag.startsWith('--specialism'))) initFlags.push(...salesSpecialisms);

if (!existsSync(folder)) await scaffoldLinked(resolve(folder), ...initFlags);
if (dashes >= 0) {
  const { status } = spawnSync(process.execPath, [...cli, 'comply', ...words.slice(dashes + 1)], {
    cwd: folder,
    env: { ...process.env, ADCP_SDK_DIR: officialSdkFolder() },
    stdio: 'inherit',
  });
  process.exitCode = status ?? 1;
}
