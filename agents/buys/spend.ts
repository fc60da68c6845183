import { setTimeout } from 'node:timers/promises';
import { isOnItsWay } from '../ad-server/taken.js';
import { now } from '../base/time.js';
import { hasCreditLimit } from '../ledger/credit.js';
import { noteSpend, recordSpend } from '../ledger/spend.js';
import { countedRows } from '../ledger/store.js';
import type { Asker } from '../delivery/read.js';
import { refreshDelivery } from '../delivery/remember.js';
import type { MediaBuy } from '../model/buy.js';
import type { Change } from '../model/order.js';
import type { Seller } from '../model/services.js';
import { figuresReachStops, knownCosts } from './costs.js';
import { loadBuys, lockBuy, readerFor, refOf } from './store.js';

const MAX_SETTLED_AT_ONCE = 10;
const LANDING = { tries: 10, ms: 50 };

/** A budget cannot go below what is spent, and what is spent cannot be moved. */
export function mayNeedSpend({ canceled, total_budget, packages = [] }: Change): boolean {
  return (
    !canceled && (total_budget !== undefined || packages.some((each) => each.budget !== undefined))
  );
}

/** Brings the buy in memory up to what is known. */
export async function noteKnownSpend(seller: Seller, buy: MediaBuy): Promise<void> {
  noteSpend(buy, await knownCosts(seller, buy), false);
}

/** Asks the ad server, and carries what it says to the ledger. Returns whether all is known. */
export async function refreshSpend(seller: Asker, buys: MediaBuy[]): Promise<boolean> {
  // Figures that were read before a stop landed do not say what was spent in the end.
  const onItsWay = await Promise.all(buys.map((buy) => isOnItsWay(seller, buy)));
  const reading = await refreshDelivery(seller, buys);
  if (!reading) return false;
  for (const [index, seen] of buys.entries()) {
    await seller.transaction(async () => {
      const buy = await lockBuy(seller, refOf(seen));
      const isFinal =
        !onItsWay[index] &&
        buy.revision === seen.revision &&
        (await figuresReachStops(seller, buy));
      await recordSpend(seller, buy, await knownCosts(seller, buy), isFinal);
    });
  }
  return buys.every((buy) => buy.lines.every((line) => reading.of(buy, line)));
}

/**
 * Frees the credit of a buyer's packages that have just ended, so that it can buy again at once.
 * Returns whether it has a limit.
 */
export async function settleStopped(seller: Asker, callerId: string): Promise<boolean> {
  if (!(await hasCreditLimit(seller, callerId))) return false;
  const rows = await countedRows(seller)
    .select('media_buy_id')
    .where((where) => where.and({ caller_id: callerId, kind: 'booked', is_settled: 0 }))
    .where('end_time', '<=', now())
    .orderBy('end_time', 'desc')
    .limit(MAX_SETTLED_AT_ONCE)
    .execute();
  const ids = [...new Set(rows.map((row) => row.media_buy_id))];
  const buys = await loadBuys(readerFor(seller, callerId), ids);
  await Promise.all(buys.map((buy) => untilLanded(seller, buy)));
  if (buys.length > 0) await refreshSpend(seller, buys);
  return true;
}

/** A stop that is on its way to the ad server gets a moment to arrive. */
async function untilLanded({ outbox }: Seller, buy: MediaBuy): Promise<void> {
  for (let tries = 0; tries < LANDING.tries; tries++) {
    const order = await outbox.get('ad_server_order', buy.id);
    if (order?.status !== 'pending' || order.error !== undefined) return;
    await setTimeout(LANDING.ms);
  }
}
