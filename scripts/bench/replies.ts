// Large replies, and the scaffolded seller's, against the official SDK on loopback. Both sides
// check a key and validate the request and the reply.
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSeller } from '../load/seller.js';
import { buildSubjects } from './server/build.js';
import type { Message } from './server/channels.js';
import { printRows, throughput } from './server/compare.js';
import { startSeller } from './server/seller.js';
import { startSubject, type Subject } from './server/subject.js';
import { account, mcpCall, mcpProducts, sellerProducts } from './server/workloads.js';

async function replyTo(subject: Subject, message: Message): Promise<Record<string, unknown>> {
  const [channel] = subject.open(1);
  const text = Buffer.concat(await channel!.prepare(message)()).toString();
  channel!.close();
  const { result } = JSON.parse(text.slice(text.indexOf('\r\n\r\n')));
  if (result.isError) throw new Error(text);
  return result.structuredContent;
}

const [folder, sellerFolder] = await Promise.all([buildSubjects(), buildSeller()]);

const sides = await Promise.all(
  ['ours', 'official', 'bare'].map((name) => startSubject(folder, name)),
);
for (const manner of ['afresh', 'unchanged'] as const) {
  await throughput(`300 products, ${manner}`, sides, mcpProducts(300, manner), 1);
}
await Promise.all(sides.map((side) => side.stop()));

// The account is stored first, so that each call reads its row.
const seller = await startSeller(sellerFolder);
const accounts = [{ ...account, billing: 'operator' }];
await replyTo(seller, mcpCall('sync_accounts', { idempotency_key: randomUUID(), accounts }));
const { products, pagination, cache_scope } = await replyTo(seller, sellerProducts.message);
const sameReply = JSON.stringify({ products, pagination, cache_scope });
writeFileSync(join(folder, 'seller-reply.json'), sameReply);
const official = await startSubject(folder, 'official', '--seller');
await throughput('The scaffolded seller, with an account', [seller, official], sellerProducts, 2);
await Promise.all([seller.stop(), official.stop()]);
printRows();
