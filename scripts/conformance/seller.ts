// Holds a freshly scaffolded seller to its own tests, AdCP's storyboards and AdCP's fuzzer.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { spec } from '../../generated/spec.js';
import { officialSdkFolder, repoRoot } from '../peers.js';
import { startPostgres } from './postgres.js';
import { run } from './scaffold/shell.js';
import { fuzz } from './seller/fuzz.js';
import { scaffoldSeller } from './seller/project.js';
import { statedSteps } from './seller/stated-steps.js';

const coreSuite = 'npx tsx scripts/seller-suite.ts';
const seeds = [1, 42, 20_270_102];

const project = await scaffoldSeller();

async function check(name: string, work: () => Promise<string | void>): Promise<void> {
  try {
    console.log(`ok   ${name}\n${(await work()) ?? ''}`.trimEnd());
  } catch (error) {
    process.exitCode = 1;
    console.log(`FAIL ${name}\n${(error as Error).message}`);
  }
}

function npm(variable: string, ...args: string[]): Promise<string> {
  return run(project, 'env', variable, 'npm', '--silent', ...args);
}

function comply(protocol: string): Promise<string> {
  return npm(`ADCP_SDK_DIR=${officialSdkFolder()}`, 'run', 'comply', '--', '--protocol', protocol);
}

async function everythingElse(): Promise<void> {
  await check('build', () => run(project, 'npm --silent run build'));
  await check('tests on SQLite', async () => {
    await run(project, 'npm test');
    await run(repoRoot, coreSuite);
  });
  await check('tests on PostgreSQL', async () => {
    const cluster = await startPostgres();
    const database = `TEST_DATABASE_URL=${cluster.url}`;
    await npm(database, 'test').finally(() => cluster.remove());
  });
  for (const seed of seeds) {
    await check(`fuzz, seed ${seed}`, () => fuzz(project, spec.version, seed));
  }
}

writeFileSync(
  join(project, 'comply.json'),
  JSON.stringify({ mcp: statedSteps(), a2a: statedSteps() }),
);
// A storyboard run mostly waits for webhooks, so the rest goes on meanwhile.
await Promise.all([
  check('storyboards over MCP', () => comply('mcp')),
  check('storyboards over A2A', () => comply('a2a')),
  everythingElse(),
]);
