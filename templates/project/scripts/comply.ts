import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { spec } from '../generated/spec.js';
import { judge } from './comply/judge.js';
import { installRunner } from './comply/runner.js';
import { withSeller } from './comply/seller.js';
import { type Protocol, runStoryboards } from './comply/storyboards.js';

/** How many steps passed in the best run so far, for each protocol. */
const BASELINE = 'comply.json';
const USAGE = 'Usage: npm run comply -- [--protocol mcp|a2a] [STORYBOARD]';

try {
  const { values, positionals } = parseArgs({
    options: { protocol: { type: 'string', default: 'mcp' } },
    allowPositionals: true,
  });
  const { protocol } = values;
  if ((protocol !== 'mcp' && protocol !== 'a2a') || positionals.length > 1) throw new Error(USAGE);
  const [only] = positionals;

  const least = only ? 0 : (readBaseline()[protocol] ?? 0);
  const runner = installRunner(spec.version);
  console.log(`Running the AdCP ${runner.version} storyboards over ${protocol.toUpperCase()}.`);
  if (!only) console.log('This takes about three minutes: the runner waits two for webhooks.');
  const run = await withSeller(protocol, (seller) =>
    runStoryboards(runner, seller, protocol, only),
  );

  const { isPass, report } = judge(run, least);
  console.log(`\n${report}`);
  if (!isPass) {
    process.exitCode = 1;
  } else if (!only && run.passed > least) {
    const baseline = { ...readBaseline(), [protocol]: run.passed };
    writeFileSync(BASELINE, `${JSON.stringify(baseline, null, 2)}\n`);
    console.log(`${BASELINE} now expects ${run.passed} steps to pass. Commit it.`);
  }
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 2;
}

function readBaseline(): Partial<Record<Protocol, number>> {
  if (!existsSync(BASELINE)) return {};
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(BASELINE))) as Record<Protocol, number>;
  } catch (error) {
    throw new Error(`${BASELINE}: ${(error as Error).message}`);
  }
}
