import { isSimulated } from '../ad-server/choose.js';
import { SimulatedAdServer } from '../ad-server/simulated.js';
import { now } from '../base/time.js';
import { replaceAssignments } from '../creatives/assignments.js';
import type { MediaBuy } from '../model/buy.js';
import type { Seller } from '../model/services.js';
import { announceChange } from './announce.js';
import { orderOf, reviewCreatives } from './order.js';
import { scheduleClock, scheduleReport } from './schedule.js';
import { refOf, writeBuy } from './store.js';

export interface Change {
  /** For the buy's history. */
  action: string;
  /** Absent if the seller or the clock made the change. The buyer is then sent a webhook. */
  buyerId?: string;
  /** Why the seller made it. The buyer is told. */
  reason?: string;
}

/**
 * The one way in which a buy changes: its creatives are reviewed, its status and revision move on,
 * and the ad server's call is queued. Call it in a transaction that holds the lock on the buy's
 * scope. Returns how many bytes it read and wrote.
 */
export async function saveBuy(
  seller: Seller,
  buy: MediaBuy,
  { action, buyerId }: Change,
): Promise<number> {
  const { db, services, outbox } = seller;
  const isReleased = buy.status === 'canceled' || buy.status === 'rejected';
  for (const line of buy.lines) {
    if (isReleased || line.package.canceled) delete line.package.creative_assignments;
  }
  const library = await reviewCreatives(buy, seller);

  buy.simulated ??= !services.adServers.live;
  buy.updatedAt = now();
  buy.status = services.rules.statusAt(buy, buy.updatedAt);
  buy.savedStatus = buy.status;
  buy.revision += 1;
  const entry = {
    actor: buyerId ?? 'seller',
    action,
    revision: buy.revision,
    timestamp: buy.updatedAt,
  };
  const bytes = await writeBuy(seller, buy, entry);
  await replaceAssignments(db, buy);

  // The simulator is a table in this database, so it can share the transaction.
  if (isSimulated(buy, seller))
    await new SimulatedAdServer(db).putOrder(orderOf(buy, library.creatives));
  else await outbox.put('ad_server_order', buy.id, refOf(buy), { caller: buy.callerId });
  await scheduleClock(buy, seller);
  await scheduleReport(buy, seller);
  if (buyerId === undefined && buy.revision > 1) await announceChange(buy, seller);
  return bytes + library.bytes;
}
