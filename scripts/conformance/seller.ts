// Holds a freshly scaffolded seller to its own tests, AdCP's storyboards and AdCP's fuzzer.
import { writeFileSync } from 'node:fs';
import { spec } from '../../generated/spec.js';
import { installRunner } from '../../templates/project/scripts/comply/runner.js';
import { withSeller } from '../../templates/project/scripts/comply/seller.js';
import { officialSdkFolder } from '../peers.js';
import { startPostgres } from './postgres.js';
import { run } from './scaffold/shell.js';
import { fuzz } from './seller/fuzz.js';
import { scaffoldSeller } from './seller/project.js';

const LEAST_STEPS = 270;
const SEEDS = [1, 42, 20_270_102];

process.env['ADCP_SDK_DIR'] = officialSdkFolder();
const project = await scaffoldSeller();
process.chdir(project);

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
  });
  await check('tests on PostgreSQL', async () => {
    const cluster = await startPostgres();
    await npm(`TEST_DATABASE_URL=${cluster.url}`, 'test').finally(() => cluster.remove());
  });
  const runner = installRunner(spec.version);
  for (const seed of SEEDS) {
    await check(`fuzz, seed ${seed}`, () =>
      withSeller('fuzz', (seller) => fuzz(runner, seller, seed)),
    );
  }
}

writeFileSync('comply.json', JSON.stringify({ mcp: LEAST_STEPS, a2a: LEAST_STEPS }));
// A storyboard run mostly waits for webhooks, so the rest goes on meanwhile.
await Promise.all([
  check('storyboards over MCP', () => comply('mcp')),
  check('storyboards over A2A', () => comply('a2a')),
  everythingElse(),
]);
