// What one buyer waits, on the scaffolded seller with its default limits, beside a costly caller.
// `--beside NAME` runs only that caller's row.
import { fork } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { startPostgres } from '../conformance/postgres.js';
import { account, bearer, type Bought, keyed, order, succeed } from '../load/buyer.js';
import { endpoint } from '../load/endpoint.js';
import { buildSeller, SellerProcess } from '../load/seller.js';
import { median, printTable } from './timing.js';

const WATCH_MS = 3000;
const CALL_EVERY_MS = 20;
const AD_SERVER_MS = 3000;
const costlyCallers = {
  formats: 'a 1 MB `agent_url`, and buys with 5,000 `format_ids`',
  contexts: '3.9 MB contexts, and reading back 30 buys of 0.9 MB',
  keys: 'no key: `resources/list` with 400,000 keys',
  uploads: 'no key: 400 uploads that stop a byte short',
  batches: 'no key: batches of 20 `tools/list`',
  anonymous: 'no key: `get_products` on 20 connections',
  webhooks: '640 webhooks to a receiver that never answers',
  a2a: 'A2A replies of 0.9 MB',
  allowedKeys: 'as many keys as are allowed, on 8 connections',
  accounts: '`sync_accounts` with 900 accounts of 100 undeclared keys',
  schema: 'reading the largest schema on 32 connections',
};

const { beside } = parseArgs({ options: { beside: { type: 'string' } }, strict: false }).values;
const project = await buildSeller();
const arrivals = new EventEmitter();
const receiver = await endpoint(async () => (arrivals.emit('webhook'), [204]));

async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/**
 * Times calls that are due at a steady rate. A late one counts from when it was due, or a stall
 * would show in one call only, and not in those that it kept from being sent.
 */
function onSchedule(): (work: () => Promise<unknown>) => Promise<number> {
  let due = performance.now();
  return async (work) => {
    const lateMs = performance.now() - due;
    due += CALL_EVERY_MS;
    if (lateMs < 0) await sleep(-lateMs);
    return Math.max(0, lateMs) + (await timed(work));
  };
}

/** The quiet buyer reads and writes in turn. Any refusal ends the benchmark. */
async function watch({ url }: SellerProcess, ms = WATCH_MS) {
  const { media_buy_id } = await succeed<Bought>(url, 'a', 'create_media_buy', order());
  const [reads, writes, health] = [[] as number[], [] as number[], new Set<number>()];
  const whenDue = onSchedule();
  for (const end = performance.now() + ms; performance.now() < end;) {
    const paused = writes.length % 2 === 0;
    reads.push(
      await whenDue(() =>
        succeed(url, 'a', 'get_media_buys', { account, media_buy_ids: [media_buy_id] }),
      ),
    );
    writes.push(
      await whenDue(() => succeed(url, 'a', 'update_media_buy', keyed({ media_buy_id, paused }))),
    );
    const probe = await fetch(`${url}/healthz`);
    await probe.text();
    health.add(probe.status);
  }
  return { reads, writes, health: [...health].join(', ') };
}

/** From the reply to a cancellation to the arrival of its last report. */
async function webhookDelay({ url }: SellerProcess): Promise<number> {
  const reporting_webhook = { url: receiver, authentication: bearer, reporting_frequency: 'daily' };
  const { media_buy_id } = await succeed<Bought>(
    url,
    'a',
    'create_media_buy',
    order({ reporting_webhook }),
  );
  const arrival = once(arrivals, 'webhook');
  await succeed(url, 'a', 'update_media_buy', keyed({ media_buy_id, canceled: true }));
  return timed(() => arrival);
}

const ms = (value: number) => `${value.toFixed(value < 10 ? 1 : 0)} ms`;

async function besideCostlyCallers(): Promise<void> {
  const rows = [];
  for (const [name, label] of [['', 'nobody'], ...Object.entries(costlyCallers)] as const) {
    if (beside && name !== beside) continue;
    const seller = await new SellerProcess(project).start();
    await watch(seller, 500);
    const costly = name
      ? fork(join(import.meta.dirname, 'neighbours/costly.ts'), [name, seller.url])
      : undefined;
    if (costly) await once(costly, 'message');
    const { reads, writes, health } = await watch(seller);
    const all = [...reads, ...writes].sort((a, b) => a - b);
    rows.push([
      label,
      ms(median(all)),
      ms(all[Math.ceil(all.length * 0.99) - 1]!),
      ms(await webhookDelay(seller)),
      health,
    ]);
    costly?.kill('SIGKILL');
    await seller.kill();
  }
  printTable(
    ['Another buyer, beside', 'Median', '99th percentile', 'Its webhook', '`/healthz`'],
    rows,
  );
}

async function besideSlowAdServer(database: string, env: NodeJS.ProcessEnv): Promise<string[]> {
  const AD_SERVER_URL = await endpoint(() =>
    sleep(AD_SERVER_MS, [200] as [number], { ref: false }),
  );
  const seller = await new SellerProcess(project, { ...env, AD_SERVER_URL }).start();
  await watch(seller, 1000);
  const idle = await watch(seller);
  const burst = Array.from({ length: 40 }, () =>
    timed(() => succeed(seller.url, 'b', 'create_media_buy', order())),
  );
  const [busy, ...buys] = await Promise.all([watch(seller), ...burst]);
  await seller.kill();
  const mean = (values: number[]) => values.reduce((a, b) => a + b) / values.length;
  const cells = (['reads', 'writes'] as const).map((kind) => {
    const [before, during] = [mean(idle[kind]), mean(busy[kind])];
    return `${ms(before)}, ${ms(during)}: ${(during / before).toFixed(2)}x`;
  });
  return [database, ...cells, ms(Math.max(...buys)), busy.health];
}

async function besideSlowAdServers(): Promise<void> {
  const cluster = await startPostgres();
  const slow = [
    await besideSlowAdServer('SQLite', {}),
    await besideSlowAdServer('PostgreSQL', { DATABASE_URL: cluster.url }),
  ];
  await cluster.remove();
  printTable(
    [
      '40 buys at once, 3 s a call',
      "Another's mean read: idle, busy",
      'Its mean write',
      'Slowest of the 40',
      '`/healthz`',
    ],
    slow,
  );
}

if (!beside) await besideSlowAdServers();
await besideCostlyCallers();
