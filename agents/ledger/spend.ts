import { roundMoney } from '../base/money.js';
import { now } from '../base/time.js';
import { insertEntries, release } from '../db/ledger-rows.js';
import { flightOf, type MediaBuy, stopOf } from '../model/buy.js';
import { entriesOf } from '../model/ledger.js';
import type { Seller } from '../model/services.js';

/**
 * Stores what each package has spent in its life, from a report that has just been read. That
 * frees the credit of packages that are over. Call it under the lock on the buy's scope.
 */
export async function recordSpend(
  seller: Seller,
  buy: MediaBuy,
  spent: ReadonlyMap<string, number>,
  isInStep = true,
): Promise<void> {
  const { db } = seller;
  const spends = () => JSON.stringify(buy.lines.map((line) => line.spend));
  const before = spends();
  noteSpend(buy, spent, isInStep);
  if (spends() === before) return;

  await db
    .updateTable('media_buys')
    .set({ body: JSON.stringify(buy) })
    .where((where) => where.and({ caller_id: buy.callerId, id: buy.id }))
    .execute();
  // A buy that ended before there was a ledger stays out of it.
  if (await release(db, buy.callerId, [buy.id])) await insertEntries(db, entriesOf(buy));
}

/** In memory. An ad server that is not in step may still be spending what was stopped or cut. */
export function noteSpend(
  buy: MediaBuy,
  spent: ReadonlyMap<string, number>,
  isInStep: boolean,
): void {
  for (const line of buy.lines) {
    const figure = spent.get(line.package.package_id);
    if (figure === undefined) continue;
    const amount = roundMoney(Math.max(0, figure), buy.currency);
    const isOver = stopOf(line, buy) !== undefined || flightOf(line, buy).end <= now();
    line.spend = isInStep ? { amount, isSettled: isOver } : { ...line.spend, amount };
  }
}
