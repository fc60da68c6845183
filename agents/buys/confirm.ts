import { lock } from '../db/lock.js';
import { refuse } from '../base/errors.js';
import type { Seller } from '../model/services.js';
import type { MediaBuy } from '../model/buy.js';
import { saveBuy } from './save.js';
import { findBuy, readerFor } from './store.js';
import { packageView, summaryView } from './views.js';
import { sandboxFlag } from '../ad-server/choose.js';
import { plannedDelivery } from '../governance/planned-delivery.js';

/** Books a planned buy, in the current transaction. */
export async function bookBuy(seller: Seller, buy: MediaBuy, buyerId?: string): Promise<void> {
  const { db } = seller;
  await lock(db, buy.scope);
  // The id comes from the idempotency key. The runtime keeps a key for a while, and per account.
  const earlier = await findBuy(readerFor(seller, buy.callerId), buy.id);
  if (earlier) {
    const code =
      earlier.accountId === buy.accountId ? 'IDEMPOTENCY_EXPIRED' : 'IDEMPOTENCY_CONFLICT';
    refuse(code, 'This idempotency_key has already made a buy.');
  }

  await saveBuy(seller, buy, { buyerId, action: 'created' });
}

/** The reply to `create_media_buy`. */
export function confirmationOf(buy: MediaBuy, seller: Seller) {
  return {
    ...summaryView(buy, seller),
    ...seller.services.release.confirmationView?.(buy),
    media_buy_status: buy.status,
    confirmed_at: buy.createdAt,
    creative_deadline: seller.services.rules.creativeDeadline(buy),
    planned_delivery: buy.planId === undefined ? undefined : plannedDelivery(buy),
    packages: buy.lines.map((line) => packageView(line, buy, seller)),
    sandbox: sandboxFlag([buy], seller),
  };
}
