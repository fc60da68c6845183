import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { type StartedAgent, startAgent } from '../../../generator/comply/agent.js';
import { loopbackOnly } from '../../../generator/comply/loopback.js';
import { officialSdkFolder } from '../../peers.js';
import { tempFolder } from '../../scratch.js';

interface FuzzResult {
  perTool: Record<string, { runs: number; accepted: number; rejected: number }>;
  failures: { tool: string }[];
  droppedFailures: number;
  seedWarnings: unknown[];
  uniformError?: { tool: string; verdict: string }[];
}

/** Runs AdCP's fuzzer on a project's server, and says what it tried. */
export async function fuzz(project: string, release: string, seed: number): Promise<string> {
  const seller = await startAgent(project, join(tempFolder(), 'seller.log'));
  try {
    return assess(await runFuzzer(seller, release, seed), await toolsOf(seller));
  } finally {
    await seller.stop();
  }
}

async function runFuzzer({ url, key }: StartedAgent, release: string, seed: number) {
  const args = [
    join(officialSdkFolder(), 'bin/adcp.js'),
    'fuzz',
    `${url}/mcp`,
    '--auth-token',
    key,
  ];
  args.push('--seed', String(seed), '--compliance-version', release);
  args.push('--auto-seed', '--max-failures', '1000', '--format', 'json');
  // A file, since the fuzzer exits before a pipe has drained.
  const output = join(tempFolder(), 'fuzz.json');
  const stdout = openSync(output, 'w');
  const child = spawn(process.execPath, [...loopbackOnly, ...args], {
    env: { ...process.env, ADCP_SKIP_VERSION_CHECK: '1' },
    stdio: ['ignore', stdout, 'ignore'],
  });
  await once(child, 'close');
  closeSync(stdout);
  return JSON.parse(readFileSync(output, 'utf8')) as FuzzResult;
}

/** The fuzzer also calls tools that the seller does not list. Those are not counted. */
function assess(result: FuzzResult, listed: string[]): string {
  const isListed = ({ tool }: { tool: string }) => listed.includes(tool);
  assert.equal(result.droppedFailures, 0);
  assert.deepEqual(result.failures.filter(isListed), []);
  const leaks = result.uniformError?.filter((each) => isListed(each) && each.verdict === 'fail');
  assert.deepEqual(leaks ?? [], []);

  const tried = Object.entries(result.perTool).filter(
    ([tool, { runs }]) => runs > 0 && isListed({ tool }),
  );
  assert.ok(tried.length > 0, 'The fuzzer tried no listed tool.');
  const counts = tried.map(([tool, { runs, accepted }]) => `${tool} ${accepted}/${runs}`);
  return `No failure. Calls accepted: ${counts.join(', ')}`;
}

async function toolsOf({ url, key }: StartedAgent): Promise<string[]> {
  const client = new Client({ name: 'seller-check', version: '1' });
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit }));
  const { tools } = await client.listTools();
  await client.close();
  return tools.map(({ name }) => name);
}
