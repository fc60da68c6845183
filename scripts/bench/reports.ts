// One buyer's hourly reports all fall due at once, from an ad server that takes 500 ms a call.
// Usage: tsx scripts/bench/reports.ts [BUYS]
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openStore } from '../../runtime/store/open.js';
import { sql } from '../../runtime/store/sql.js';
import { writeCatalogue } from '../conformance/commitments/project.js';
import { bearer, type Bought, display, keyed, order, succeed } from '../load/buyer.js';
import { endpoint } from '../load/endpoint.js';
import { buildSeller, SellerProcess } from '../load/seller.js';
import { tempFolder } from '../scratch.js';
import { median, printTable } from './timing.js';

const BUYS = Number(process.argv.find((word) => /^\d+$/.test(word)) ?? 50_000);
const AD_SERVER_MS = 500;
const HOUR_MS = 3_600_000;

let calls = 0;
type Key = { mediaBuyId: string };
const taken = new Set<string>();
const adServer = await endpoint<Key & { orders?: Key[] }>(async ({ orders, mediaBuyId }) => {
  calls += orders ? 1 : 0;
  await sleep(AD_SERVER_MS);
  taken.add(mediaBuyId);
  const totals = { impressions: 1000, spend: 6, clicks: 2 };
  return [200, orders?.map((each) => ({ packageId: `${each.mediaBuyId}_1`, totals }))];
});
let sent = 0;
const many = await endpoint(async () => [200, (sent += 1)]);
let onReport = () => {};
const other = await endpoint(async () => [200, onReport()]);

const [project, folder] = [await buildSeller(), tempFolder()];
const env = {
  DATABASE_URL: `file:${join(folder, 'adcp.db')}`,
  CATALOGUE: join(folder, 'catalogue.json'),
  AD_SERVER_URL: adServer,
  ADCP_BUYER_OPERATORS: 'a:*,b:*',
};
writeCatalogue(project, env.CATALOGUE, 6);
const seller = await new SellerProcess(project, env).start({ isProbed: true });

async function buy(buyer: string, url?: string): Promise<string> {
  const reporting_webhook = url && { url, authentication: bearer, reporting_frequency: 'hourly' };
  const request = order({
    packages: [{ ...display, pricing_option_id: 'fixed' }],
    reporting_webhook,
  });
  return (await succeed<Bought>(seller.url, buyer, 'create_media_buy', request)).media_buy_id;
}

/** The other buyer's waits: for the reply to an order, and from its cancellation to its report. */
async function waits(isOver: (rounds: number) => boolean) {
  const [replies, reports] = [[] as number[], [] as number[]];
  while (!isOver(reports.length)) {
    let media_buy_id = '';
    for (let count = 0; count < 5; count++) {
      await sleep(150);
      const asked = performance.now();
      const id = await buy('b', count === 0 ? other : undefined);
      replies.push(performance.now() - asked);
      media_buy_id ||= id;
    }
    // A buy that is canceled before its order has left needs one call fewer.
    while (!taken.has(media_buy_id)) await sleep(50);
    const reported = new Promise<void>((resolve) => (onReport = resolve));
    const canceled = performance.now();
    await succeed(seller.url, 'b', 'update_media_buy', keyed({ media_buy_id, canceled: true }));
    await reported;
    reports.push(performance.now() - canceled);
  }
  return [median(replies), median(reports)] as const;
}

/** Copies of one buy, as it would be with the hour before last reported and the last one due. */
async function multiply(id: string): Promise<void> {
  const store = await openStore(env.DATABASE_URL, {});
  const hour = (ago: number) =>
    new Date((Math.floor(Date.now() / HOUR_MS) - ago) * HOUR_MS).toISOString();
  const recent = [{ start: hour(2), end: hour(1), impressions: 1000, spend: 6, rows: 1 }];
  const past = {
    createdAt: hour(2),
    flight: { start: hour(2) },
    reporting: { sent: 1, reportedUntil: hour(1), recent },
  };
  const copies = sql`with recursive n(i) as (select 1 union all select i + 1 from n where i < ${BUYS})`;
  await store.change(sql`${copies} insert into media_buys
    (caller_id, id, scope, position, status, due_at, due_status, end_time, body)
    select caller_id, id || i, scope, position || i, status, due_at, due_status, end_time,
      json_patch(replace(body, id, id || i), ${JSON.stringify(past)}) from n, media_buys where id = ${id}`);
  await store.change(sql`${copies} insert into adcp_outbox (kind, key, caller, host, since, due_at, payload)
    select 'delivery_report', ${id} || i || ' a', 'a', '', ${Date.now()}, ${Date.now()},
      json_object('callerId', 'a', 'mediaBuyId', ${id} || i) from n`);
  await store.close();
}

const model = await buy('a', many);
await waits((rounds) => rounds >= 3);
const alone = await waits((rounds) => rounds >= 7);
await multiply(model);
await seller.usage();
const [started, callsBefore] = [performance.now(), calls];
const beside = await waits(() => sent >= BUYS);
const seconds = (performance.now() - started) / 1000;
const { cpuMs } = await seller.usage();
await seller.kill();

console.log(
  `${BUYS} reports were sent in ${seconds.toFixed(0)} s, with ${calls - callsBefore} calls and ${(cpuMs / BUYS).toFixed(2)} ms of CPU each.\n`,
);
printTable(
  ["Another buyer's median wait", 'Alone, ms', 'Meanwhile, ms', 'Ratio'],
  ['For the reply to an order', 'From a cancellation to its final report'].map((name, at) => [
    name,
    alone[at]!.toFixed(1),
    beside[at]!.toFixed(1),
    (beside[at]! / alone[at]!).toFixed(2),
  ]),
);
