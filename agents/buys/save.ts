import { isSimulated } from '../ad-server/choose.js';
import { SimulatedAdServer } from '../ad-server/simulated.js';
import { now } from '../base/time.js';
import { replaceAssignments } from '../creatives/assignments.js';
import { indexBuys } from '../db/buy-words.js';
import { isNewer, stampFormat } from '../db/format.js';
import { lock } from '../db/lock.js';
import { enter, type Posting } from '../ledger/enter.js';
import { isOver, type MediaBuy, resumes, stopOf } from '../model/buy.js';
import type { Seller } from '../model/services.js';
import { tellStaff } from '../staff/tell.js';
import { announceChange } from './announce.js';
import { noteIdleTime } from './due.js';
import { changesTerms, type Difference, differences, writeHistory } from './history.js';
import { salesIn } from './judge.js';
import { orderOf, reviewCreatives } from './order.js';
import { scheduleClock, scheduleReport } from './schedule.js';
import { noteKnownSpend } from './spend.js';
import { refOf, storedBuy, writeBuy } from './store.js';
import { dropWaitingChange } from './waiting.js';

export interface Save extends Pick<Posting, 'replaces'> {
  /** For the buy's history. */
  action: string;
  /** Absent if the seller or the clock made the change. The buyer is then sent a webhook. */
  buyerId?: string;
  /** Why the seller made it. The buyer is told. */
  reason?: string;
  approvedBy?: string;
}

/**
 * The one way in which a buy changes: its creatives are reviewed, its status and revision move on,
 * the ledger and its history are written, and the ad server's call is queued. It throws if there is
 * no room for what the buy takes. Call it in a transaction that holds the lock on the buy's scope.
 * Returns how many bytes it read and wrote.
 */
export async function saveBuy(seller: Seller, buy: MediaBuy, save: Save): Promise<number> {
  const { db, services, outbox } = seller;
  const { action, buyerId, reason, approvedBy, replaces } = save;
  const before = buy.revision > 0 ? await storedBuy(db, buy) : undefined;
  for (const line of buy.lines) if (stopOf(line, buy)) delete line.package.creative_assignments;
  const library = await reviewCreatives(buy, seller);

  buy.simulated ??= !services.adServers.live;
  buy.paused ||= buy.sellerPause !== undefined;
  buy.updatedAt = now();
  buy.status = services.rules.statusAt(buy, buy.updatedAt);
  buy.savedStatus = buy.status;
  buy.revision += 1;
  if (before) await settle(seller, buy);
  const withoutCatchUp = noteIdleTime(buy);

  const changes = differences(before, buy);
  if (!isNewer(buy) || !changes.every(isStop)) stampFormat(buy);
  const hasNewTerms = !before || changesTerms(changes);
  if (before && hasNewTerms) await dropWaitingChange(seller, buy);
  const bytes = await writeBuy(seller, buy);
  // A buyer's resume must fit. A late creative and the seller's own resume cannot be refused.
  const mustFit = buyerId && before && resumes(buy, before);
  await enter(seller, { buy, before, replaces, asked: mustFit ? undefined : withoutCatchUp });
  const by = approvedBy ? undefined : seller.staff;
  await writeHistory(db, buy, {
    actor: buyerId ?? 'seller',
    action,
    by,
    approvedBy,
    reason,
    changes,
  });
  await replaceAssignments(db, buy);
  if (!before || before.name !== buy.name || before.poNumber !== buy.poNumber)
    await indexBuys(db, [buy]);
  if (hasNewTerms) await runOwnRule(seller, buy, before);

  // The simulator is a table in this database, so it can share the transaction.
  if (isSimulated(buy, seller))
    await new SimulatedAdServer(db).putOrder(orderOf(buy, library.creatives));
  else await outbox.put('ad_server_order', buy.id, refOf(buy), { caller: buy.callerId });
  await scheduleClock(buy, seller);
  await scheduleReport(buy, seller);
  if (buyerId === undefined && before) await announceChange(buy, seller, reason);
  return bytes + library.bytes;
}

/** Saves a new buy, under the lock on its scope. */
export function bookBuy(seller: Seller, buy: MediaBuy, save: Omit<Save, 'action'>) {
  return saveBuy(seller, buy, { ...save, action: 'created' });
}

/** Keeps a place for a buy as a task or a proposal would make it. Throws what saving it would. */
export async function holdBuy(seller: Seller, posting: Posting): Promise<void> {
  stampFormat(posting.buy);
  await enter(seller, posting);
  if (!seller.services.rules.onBooking) return;
  const undo = new Error('This only tries the rule.');
  await seller
    .transaction(async () => {
      await runOwnRule(seller, posting.buy, posting.before);
      throw undo;
    })
    .catch((error: unknown) => {
      if (error !== undo) throw error;
    });
}

/** Or what comes with a stop, or what the clock does. */
function isStop({ field, to }: Difference): boolean {
  if (field === 'paused' || field === 'canceled') return to === true;
  if (field === 'creative_assignments') return to === undefined;
  return field === 'status' || field === 'cancellation_fee';
}

/** The simulator stops at once, so what a stopped package has spent there is already known. */
async function settle(seller: Seller, buy: MediaBuy): Promise<void> {
  for (const line of buy.lines) {
    const runs = !isOver(line, buy, buy.updatedAt);
    if (runs && line.spend?.isSettled) line.spend = { amount: line.spend.amount };
  }
  const isDue = buy.lines.some((line) => stopOf(line, buy) && !line.spend?.isSettled);
  if (isSimulated(buy, seller) && (isDue || buy.status === 'completed'))
    await noteKnownSpend(seller, buy, { isCurrent: true });
}

async function runOwnRule(seller: Seller, buy: MediaBuy, before?: MediaBuy): Promise<void> {
  const { rules } = seller.services;
  if (!rules.onBooking) return;
  const takesMore = salesIn(buy, before).length > 0;
  await lock(seller.db, 'onBooking');
  try {
    await seller.transaction(async (db) => {
      await rules.onBooking!({ buy: structuredClone(buy), before, takesMore, db });
    });
  } catch (error) {
    if (takesMore) throw error;
    await tellStaff(seller, {
      key: `onBooking/${buy.id}`,
      text: `${buy.id} was stopped or cut, but your onBooking rule failed: ${String(error)}`,
      path: `/buys/${buy.id}`,
    });
  }
}
