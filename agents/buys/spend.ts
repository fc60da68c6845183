import { setTimeout } from 'node:timers/promises';
import { isOnItsWay } from '../ad-server/taken.js';
import { roundMoney } from '../base/money.js';
import { now } from '../base/time.js';
import { insertEntries, release } from '../db/ledger-rows.js';
import type { Asker } from '../delivery/read.js';
import { refreshDelivery } from '../delivery/remember.js';
import { hasCreditLimit } from '../ledger/credit.js';
import { countedRows } from '../ledger/store.js';
import { awaitsFigures, isOver, type MediaBuy } from '../model/buy.js';
import { entriesOf } from '../model/ledger.js';
import type { Change } from '../model/order.js';
import type { Seller } from '../model/services.js';
import { fullyCounted, knownCosts } from './costs.js';
import { loadBuys, lockBuy, readerFor, refOf, rewriteBuy } from './store.js';

const MAX_SETTLED_AT_ONCE = 10;
const LANDING = { tries: 10, ms: 50 };

/** A budget cannot go below what is spent, and what is spent cannot be moved. */
export function mayNeedSpend({ canceled, total_budget, packages = [] }: Change): boolean {
  return (
    !canceled && (total_budget !== undefined || packages.some((each) => each.budget !== undefined))
  );
}

/**
 * Brings the buy in memory up to what is known. Until then the ad server may have been spending
 * what was stopped or cut, so that is freed only if it had this revision when it was asked.
 */
export async function noteKnownSpend(seller: Seller, buy: MediaBuy, { isCurrent = false } = {}) {
  const costs = await knownCosts(seller, buy);
  const counted = isCurrent ? await fullyCounted(seller, buy) : [];
  for (const line of buy.lines) {
    const cost = costs.get(line.package.package_id);
    if (cost === undefined) continue;
    const amount = roundMoney(Math.max(0, cost), buy.currency);
    line.spend = counted.includes(line)
      ? { amount, isSettled: isOver(line, buy, now()) }
      : { ...line.spend, amount };
  }
}

/** Carries what is known to the stored buy and the ledger. Call it under the lock on its scope. */
export async function recordSpend(seller: Seller, buy: MediaBuy, isCurrent: boolean) {
  const { db } = seller;
  const spends = () => JSON.stringify(buy.lines.map((line) => line.spend));
  const before = spends();
  await noteKnownSpend(seller, buy, { isCurrent });
  if (spends() === before) return;
  await rewriteBuy(db, buy);
  // A buy that ended before there was a ledger stays out of it.
  if (await release(db, buy.callerId, [buy.id])) await insertEntries(db, entriesOf(buy));
}

/** Asks the ad server, and records what it says. */
export async function refreshSpend(seller: Asker, buys: MediaBuy[]): Promise<void> {
  const onItsWay = await Promise.all(buys.map((buy) => staysOnItsWay(seller, buy)));
  if (!(await refreshDelivery(seller, buys))) return;
  for (const [index, seen] of buys.entries()) {
    await seller.transaction(async () => {
      const buy = await lockBuy(seller, refOf(seen));
      await recordSpend(seller, buy, !onItsWay[index] && buy.revision === seen.revision);
    });
  }
}

/** A stop or cut that is on its way to the ad server gets a moment to arrive. */
async function staysOnItsWay(seller: Seller, buy: MediaBuy): Promise<boolean> {
  for (let tries = 0; await isOnItsWay(seller, buy); tries++) {
    if (tries === LANDING.tries || !awaitsFigures(buy)) return true;
    if ((await seller.outbox.get('ad_server_order', buy.id))?.error !== undefined) return true;
    await setTimeout(LANDING.ms);
  }
  return false;
}

/**
 * Frees the credit of a buyer's packages that have just ended or been cut, so that it can buy again
 * at once.
 */
export async function settleStopped(seller: Asker, callerId: string): Promise<void> {
  if (!(await hasCreditLimit(seller, callerId))) return;
  const rows = await countedRows(seller)
    .select('media_buy_id')
    .where((where) => where.and({ caller_id: callerId, kind: 'booked' }))
    .where('settles_from', '<=', now())
    .orderBy('settles_from', 'desc')
    .limit(MAX_SETTLED_AT_ONCE)
    .execute();
  const ids = [...new Set(rows.map((row) => row.media_buy_id))];
  if (ids.length > 0) await refreshSpend(seller, await loadBuys(readerFor(seller, callerId), ids));
}
