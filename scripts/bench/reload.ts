// From saving a rule to the first reply that shows it, under `npm run dev` on AdCP 3.2, against
// the time from the built server's start to its first reply.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '../conformance/postgres.js';
import { run, withServer } from '../conformance/scaffold/shell.js';
import { scaffoldSeller } from '../conformance/seller/project.js';
import { sdkTree } from '../peers.js';
import { mcpCall } from './server/workloads.js';
import { median, printTable } from './timing.js';

const project = await scaffoldSeller();
await run(project, 'npx adcp-codegen sync --from', sdkTree('3.2.0-beta.5'));
await run(project, 'npm run codegen');
await run(project, 'npm run build');
const settings = { PORT: String(await freePort()), CONSOLE_PORT: '0', ADCP_WEBHOOKS: 'loopback' };

async function untilProductsShow(expected: string): Promise<number> {
  const { body } = mcpCall('get_products', { buying_mode: 'wholesale' });
  const request = {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
    body: JSON.stringify({ jsonrpc: '2.0', ...body }),
  };
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(10)) {
    const reply = fetch(`http://127.0.0.1:${settings.PORT}/mcp`, request);
    if ((await reply.then((response) => response.text()).catch(() => '')).includes(expected))
      return performance.now();
  }
  throw new Error(`No reply showed ${expected}.`);
}

/** `work` resolves to the time of the reply that it waited for. */
async function medianSeconds(work: (round: number) => Promise<number>): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < 5; round++) {
    await sleep(1000);
    const started = performance.now();
    times.push(((await work(round)) - started) / 1000);
  }
  return median(times);
}

const start = 'node --import ./dist/src/env.js dist/src/main.js';
const built = await medianSeconds(() =>
  withServer(project, start, () => untilProductsShow('"product_id"'), settings),
);

const rule = join(project, 'src/rules/prices.ts');
const original = readFileSync(rule, 'utf8');
function saveRule(round: number): Promise<number> {
  const renamed = `=> products.map((product) => ({ ...product, name: 'Edit ${round}' }));`;
  writeFileSync(rule, original.replace('=> products;', renamed));
  return untilProductsShow(`Edit ${round}`);
}
const dev = await withServer(project, 'npm run dev', () => medianSeconds(saveRule), settings);

printTable(
  ['From a saved rule, s', "From the built server's start, s", 'Times as long'],
  [[dev.toFixed(2), built.toFixed(2), (dev / built).toFixed(1)]],
);
