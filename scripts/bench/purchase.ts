// The scaffolded seller's create_media_buy over HTTP, with its ledger and a synced SQLite commit,
// against the official SDK answering the same from memory. Every call has a new key.
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSeller } from '../load/seller.js';
import { buildSubjects } from './server/build.js';
import type { Channel } from './server/channels.js';
import { inTurns, printRows, row } from './server/compare.js';
import { startSeller } from './server/seller.js';
import { startSubject, type Subject } from './server/subject.js';
import { account, mcpCall } from './server/workloads.js';

const order = {
  account,
  brand: account.brand,
  start_time: 'asap',
  end_time: new Date(Date.now() + 30 * 86_400_000).toISOString(),
  packages: [{ product_id: 'run_of_site_display', pricing_option_id: 'fixed', budget: 5000 }],
};

async function buy(channel: Channel): Promise<string> {
  const message = mcpCall('create_media_buy', { ...order, idempotency_key: randomUUID() });
  const reply = Buffer.concat(await channel.prepare(message)()).toString();
  if (!reply.includes('"media_buy_id"')) throw new Error(reply);
  return reply;
}

async function keepBuying(subject: Subject, connections: number, seconds: number) {
  const before = await subject.usage();
  const start = performance.now();
  let calls = 0;
  const drive = async (channel: Channel) => {
    for (; performance.now() - start < seconds * 1000; calls++) await buy(channel);
    channel.close();
  };
  await Promise.all(subject.open(connections).map(drive));
  const perSecond = (calls * 1000) / (performance.now() - start);
  return { perSecond, cpu: ((await subject.usage()).cpuMicros - before.cpuMicros) / calls };
}

const [folder, project] = await Promise.all([buildSubjects(), buildSeller()]);
const seller = await startSeller(project);
const [first] = seller.open(1);
const text = await buy(first!);
first!.close();
const { structuredContent } = JSON.parse(text.slice(text.indexOf('\r\n\r\n'))).result;
writeFileSync(join(folder, 'seller-reply.json'), JSON.stringify(structuredContent));
const sides = [seller, await startSubject(folder, 'official', '--seller')];

for (const side of sides) await keepBuying(side, 10, 5);
for (const connections of [10, 1]) {
  const medians = await inTurns(sides, (side) => keepBuying(side, connections, 2));
  const title = `Purchases, ${connections} at a time`;
  row(
    `${title}, calls/s`,
    'more',
    medians(({ perSecond }) => perSecond),
  );
  row(
    `${title}, server CPU µs a call`,
    'less',
    medians(({ cpu }) => cpu),
  );
}
await Promise.all(sides.map((side) => side.stop()));
printRows();
