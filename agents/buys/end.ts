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
  await saveBuy(seller, buy, { action: buy.status });
}
