// An unedited seller on AdCP 3.1 moves to 3.2 by `sync` and `codegen` alone. It must compile, keep
// every byte of its own, and pass the storyboards and the campaign as a buyer on each release.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pinsOf, readLock } from '../../generator/sync/lock.js';
import { officialSdk, officialSdkFolder, repoRoot } from '../peers.js';
import { tempFolder } from '../scratch.js';
import { check, reportChecks } from './check.js';
import { run } from './scaffold/shell.js';
import { cli, salesSpecialisms, scaffoldLinked } from './seller/linked.js';
import { statedSteps } from './seller/stated-steps.js';

const project = await scaffoldLinked(
  process.argv[2] ?? join(tempFolder(), 'seller'),
  ...salesSpecialisms,
);
const versions = () => {
  const lock = readLock(join(project, 'schemas/lock.json'));
  return lock && pinsOf(lock).map(({ version }) => version);
};
const filesIn = (folder: string) =>
  readdirSync(join(project, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'));

await check('sync and codegen keep 3.0 and 3.1, and leave nothing to the user', async () => {
  assert.deepEqual(versions(), ['3.1.18', '3.0.25']);
  const before = filesIn('src');
  await run(project, 'node', ...cli, 'sync', '3.2', '--from', `npm:${officialSdk}`);
  const report = await run(project, 'node', ...cli, 'generate');
  assert.deepEqual(versions(), ['3.2.0-beta.5', '3.1.18', '3.0.25']);
  assert.match(report, /for your \d\d tools[^]*Buyers on 3\.1 are still served/);
  assert.deepEqual(filesIn('src'), before);
});

await check('it commits at most 170,000 generated lines', async () => {
  const lines = filesIn('generated').reduce((sum, text) => sum + text.split('\n').length - 1, 0);
  console.log(`     ${lines} lines`);
  assert.ok(lines <= 170_000);
});

async function comply(release: string): Promise<void> {
  const sdk = `ADCP_SDK_DIR=${officialSdkFolder()}`;
  const report = await run(project, 'env', sdk, 'node', ...cli, 'comply', '--release', release);
  console.log(`     ${release}: ${/^Total.*/m.exec(report)?.[0].replaceAll(/ +/g, ' ')}`);
}

async function everythingElse(): Promise<void> {
  await check('it compiles', () => run(project, 'node node_modules/typescript/bin/tsc'));
  await check("its own tests and the core's pass", async () => {
    await run(project, 'npx tsx tests/run.ts');
    await run(
      repoRoot,
      'npx tsx scripts/seller-suite.ts --name 3.2 --schemas',
      join(project, 'schemas/cache'),
    );
  });
  await check('buyers pinned to 3.0, 3.1 and 3.2 finish the campaign', async () => {
    const buyers = ['pinned-3.0', 'pinned-3.1', 'pinned-3.2'];
    await run(repoRoot, 'npx tsx scripts/conformance/campaign.ts --project', project, ...buyers);
  });
}

// The fewest steps that must pass. Through the bridge, 3.1 may lose none.
const floors = { mcp: 450, 'mcp@3.1.18': statedSteps(), 'mcp@3.0.25': 150 };
writeFileSync(join(project, 'comply.json'), JSON.stringify(floors));
// A storyboard run mostly waits for webhooks, so the rest goes on meanwhile.
await Promise.all([
  ...['3.2', '3.1', '3.0'].map((release) =>
    check(`it passes the storyboards of ${release}`, () => comply(release)),
  ),
  everythingElse(),
]);
reportChecks();
