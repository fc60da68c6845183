// One buyer's wait for get_products, beside each costly caller, on the scaffolded seller with its
// default limits.
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { costlyCallers, otherKey, type Scene } from './fairness/costly-callers.js';
import { buildSeller } from './server/build.js';
import { checkedCall, startSubject } from './server/subject.js';
import { key } from './server/subjects/products.js';
import { sellerProducts } from './server/workloads.js';
import { printTable } from './timing.js';

const seconds = 4;
const callEveryMs = 10;

const seller = await startSubject(await buildSeller(), 'main', undefined, {
  ADCP_API_KEYS: `buyer:${key},other:${otherKey}`,
  ADCP_RATE_LIMIT: '',
});

/** A late call delays the next ones, so each is timed from when it was due. */
async function buyerWaits(): Promise<number[]> {
  const [channel] = seller.open(1);
  const waits = [];
  const start = performance.now();
  for (let due = start; due < start + seconds * 1000; due += callEveryMs) {
    if (due > performance.now()) await sleep(due - performance.now());
    await checkedCall(channel!, sellerProducts);
    waits.push(performance.now() - due);
  }
  channel!.close();
  return waits.sort((a, b) => a - b);
}

async function beside(title: string, run: (scene: Scene) => Promise<void>): Promise<string[]> {
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const statuses = new Map<number, number>();
  const note = (status: number) => void statuses.set(status, (statuses.get(status) ?? 0) + 1);
  const before = await seller.usage();
  const running = run({ port: seller.port, signal: stop.signal, note });
  const waits = await buyerWaits();
  const { cpuMicros, rss } = await seller.usage();
  stop.abort();
  await running;
  const at = (share: number) => `${waits[Math.floor(waits.length * share)]!.toFixed(0)} ms`;
  const cpu = `${((cpuMicros - before.cpuMicros) / seconds / 10_000).toFixed(0)}%`;
  const answers = [...statuses].map(([status, count]) => `${count} × ${status}`).join(', ');
  return [title, at(0.5), at(0.99), cpu, `${(rss / 2 ** 20).toFixed(0)} MB`, answers];
}

const rows = [await beside('Nobody', async () => {})];
for (const [title, prepare] of Object.entries(costlyCallers)) {
  rows.push(await beside(title, prepare()));
  // What one costly caller has booked must not be held against the next.
  await sleep(1000);
}
await seller.stop();
printTable(
  ['Beside', 'Median', '99th percentile', 'Server CPU', 'Memory', 'It was answered'],
  rows,
);
