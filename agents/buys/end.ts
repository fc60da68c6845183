import { refuse } from '../base/errors.js';
import { now } from '../base/time.js';
import type { MediaBuy } from '../model/buy.js';
import type { Seller } from '../model/services.js';
import { saveBuy } from './save.js';
import { hasEnded, hasStarted } from './status.js';

/** The spec lets a seller reject a buy until it has started, and cancel it after that. */
export async function endBuy(seller: Seller, buy: MediaBuy, reason: string): Promise<void> {
  if (hasEnded(buy)) refuse('INVALID_STATE', `The buy is ${buy.status}.`);
  if (hasStarted(buy)) {
    buy.status = 'canceled';
    buy.cancellation = { canceled_at: now(), canceled_by: 'seller', reason };
  } else {
    buy.status = 'rejected';
    buy.rejectionReason = reason;
  }
  await saveBuy(seller, buy, { action: buy.status, reason });
}

/** Pauses the buy until the seller resumes it. Its buyer cannot. */
export async function pauseBuy(seller: Seller, buy: MediaBuy, reason: string): Promise<void> {
  if (hasEnded(buy)) refuse('INVALID_STATE', `The buy is ${buy.status}.`);
  if (buy.sellerPause?.reason === reason) return;
  // The newer reason counts, or lifting a suspension would also lift a pause made during it.
  buy.sellerPause = { isAlsoPausedByBuyer: buy.paused, ...buy.sellerPause, reason };
  buy.paused = true;
  await saveBuy(seller, buy, { action: 'paused', reason });
}

/** Lifts the seller's own pause, if there is one. A pause of the buyer's stays. */
export async function resumeBuy(seller: Seller, buy: MediaBuy): Promise<void> {
  if (!buy.sellerPause || hasEnded(buy)) return;
  buy.paused = buy.sellerPause.isAlsoPausedByBuyer;
  delete buy.sellerPause;
  await saveBuy(seller, buy, { action: buy.paused ? 'updated' : 'resumed' });
}
