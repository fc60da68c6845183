import assert from 'node:assert/strict';
import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { adcp, type Runner } from '../../../templates/project/scripts/comply/runner.js';
import type { Seller } from '../../../templates/project/scripts/comply/seller.js';

interface FuzzResult {
  perTool: Record<string, { runs: number; accepted: number; rejected: number }>;
  failures: { tool: string }[];
  droppedFailures: number;
  seedWarnings: unknown[];
  uniformError?: { tool: string; verdict: string }[];
}

/** The fuzzer also calls tools that the seller does not list. Those are not counted. */
export async function fuzz(runner: Runner, seller: Seller, seed: number): Promise<string> {
  const args = ['fuzz', `${seller.url}/mcp`, '--auth-token', seller.key, '--seed', String(seed)];
  const options = ['--auto-seed', '--max-failures', '1000', '--format', 'json'];
  const output = join(seller.scratch, `fuzz-${seed}.json`);
  const result = (await adcp(runner, [...args, ...options], output)) as FuzzResult;

  const listed = await toolsOf(seller);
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

async function toolsOf({ url, key }: Seller): Promise<string[]> {
  const client = new Client({ name: 'seller-check', version: '1' });
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit }));
  const { tools } = await client.listTools();
  await client.close();
  return tools.map(({ name }) => name);
}
