import { roundMoney } from '../base/money.js';
import { now } from '../base/time.js';
import { insertEntries } from '../db/ledger-rows.js';
import { flightOf, type MediaBuy, stopOf } from '../model/buy.js';
import { entriesOf } from '../model/ledger.js';
import type { Seller } from '../model/services.js';
import { release } from './store.js';

/**
 * Stores what each package has spent in its life, from a report that has just been read. That
 * frees the credit of packages that are over. Call it under the lock on the buy's scope.
 */
export async function recordSpend(
  seller: Seller,
  buy: MediaBuy,
  spent: ReadonlyMap<string, number>,
): Promise<void> {
  const { db, outbox } = seller;
  const spends = () => JSON.stringify(buy.lines.map((line) => line.spend));
  const before = spends();
  const order = await outbox.get('ad_server_order', buy.id);
  noteSpend(buy, spent, !order || order.status === 'sent' || order.status === 'scheduled');
  if (spends() === before) return;

  // Only `spend` is written: the status in memory may be ahead of the last revision.
  const row = { caller_id: buy.callerId, id: buy.id };
  const { body } = await db
    .selectFrom('media_buys')
    .select('body')
    .where((where) => where.and(row))
    .executeTakeFirstOrThrow();
  const stored = JSON.parse(body) as MediaBuy;
  for (const [index, line] of stored.lines.entries()) line.spend = buy.lines[index]?.spend;
  await db
    .updateTable('media_buys')
    .set({ body: JSON.stringify(stored) })
    .where((where) => where.and(row))
    .execute();
  // A buy that ended before there was a ledger stays out of it.
  if (await release(db, buy.callerId, [buy.id])) await insertEntries(db, entriesOf(stored));
}

/** In memory. An ad server that is not in step may still be spending what was stopped or cut. */
export function noteSpend(
  buy: MediaBuy,
  spent: ReadonlyMap<string, number>,
  isInStep: boolean,
): void {
  for (const line of buy.lines) {
    const amount = roundMoney(spent.get(line.package.package_id) ?? 0, buy.currency);
    const isOver = stopOf(line, buy) !== undefined || flightOf(line, buy).end <= now();
    line.spend = isInStep ? { amount, isSettled: isOver } : { ...line.spend, amount };
  }
}
