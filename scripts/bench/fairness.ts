// One buyer's wait for get_products, beside each costly caller, on the scaffolded seller with its
// default limits.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { costlyCallers, otherKey } from './fairness/costly-callers.js';
import { buildSeller } from './server/build.js';
import { checkedCall, startSubject } from './server/subject.js';
import { key } from './server/subjects/products.js';
import { sellerProducts } from './server/workloads.js';
import { printTable } from './timing.js';

const seconds = 4;
const pauseMs = 10;

const seller = await startSubject(await buildSeller(), 'main', undefined, {
  ADCP_API_KEYS: `buyer:${key},other:${otherKey}`,
  ADCP_RATE_LIMIT: '',
});

const rival = fork(join(import.meta.dirname, 'fairness/main.ts'), [String(seller.port)]);

async function tellRival(message: string): Promise<string> {
  rival.send(message);
  return (await once(rival, 'message'))[0];
}

/** The cells of one row: the buyer's waits, and what the server used meanwhile. */
async function measure(): Promise<string[]> {
  const [channel] = seller.open(1);
  const before = await seller.usage();
  const start = performance.now();
  const waits: number[] = [];
  while (performance.now() < start + seconds * 1000) {
    const sent = performance.now();
    await checkedCall(channel!, sellerProducts);
    waits.push(performance.now() - sent);
    await sleep(pauseMs);
  }
  channel!.close();
  const { cpuMicros, rss } = await seller.usage();
  const cpuShare = (cpuMicros - before.cpuMicros) / 1000 / (performance.now() - start);
  waits.sort((a, b) => a - b);
  const at = (share: number) => `${waits[Math.ceil(waits.length * share) - 1]!.toFixed(0)} ms`;
  return [
    at(0.5),
    at(0.99),
    at(1),
    `${(cpuShare * 100).toFixed(0)}%`,
    `${(rss / 2 ** 20).toFixed(0)} MB`,
  ];
}

const rows = [['Nobody', ...(await measure()), '']];
for (const title of Object.keys(costlyCallers)) {
  await tellRival(title);
  rows.push([title, ...(await measure()), await tellRival('stop')]);
  // What one costly caller has booked must not be held against the next.
  await sleep(1000);
}
rival.disconnect();
await seller.stop();
const head = [
  'Beside',
  'Median',
  '99th percentile',
  'Longest',
  'Server CPU',
  'Memory',
  'Its answers',
];
printTable(head, rows);
