// An unedited seller on AdCP 3.1 moves to 3.2 by `sync` and `codegen` alone. It must compile, keep
// every byte of its own, and finish the campaign with the official buyers pinned to each release.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pinsOf, readLock } from '../../generator/sync/lock.js';
import { officialSdk, repoRoot } from '../peers.js';
import { tempFolder } from '../scratch.js';
import { check, reportChecks } from './check.js';
import { run } from './scaffold/shell.js';
import { cli, salesSpecialisms, scaffoldLinked } from './seller/linked.js';

const project = await scaffoldLinked(
  process.argv[2] ?? join(tempFolder(), 'seller'),
  ...salesSpecialisms,
);
const versions = () => {
  const lock = readLock(join(project, 'schemas/lock.json'));
  return lock && pinsOf(lock).map(({ version }) => version);
};
const ownFiles = () =>
  readdirSync(join(project, 'src'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'));

await check('sync and codegen keep 3.0 and 3.1, and leave nothing to the user', async () => {
  assert.deepEqual(versions(), ['3.1.18', '3.0.25']);
  const before = ownFiles();
  await run(project, 'node', ...cli, 'sync', '3.2', '--from', `npm:${officialSdk}`);
  const report = await run(project, 'node', ...cli, 'generate');
  assert.deepEqual(versions(), ['3.2.0-beta.5', '3.1.18', '3.0.25']);
  assert.match(report, /Buyers on 3\.1 are still served.*\n.*none needs you/);
  assert.deepEqual(ownFiles(), before);
});
// A linked project compiles the runtime's sources too, which use a later library.
await check('it compiles', () => run(project, 'node node_modules/typescript/bin/tsc --lib es2024'));
await check('buyers pinned to 3.0, 3.1 and 3.2 finish the campaign', async () => {
  const buyers = ['pinned-3.0', 'pinned-3.1', 'pinned-3.2'];
  await run(repoRoot, 'npx tsx scripts/conformance/campaign.ts --project', project, ...buyers);
});
reportChecks();
