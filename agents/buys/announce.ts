import { digest } from '../base/ids.js';
import type { MediaBuy } from '../model/buy.js';
import type { Seller } from '../model/services.js';
import { impairmentsOf, summaryView } from './views.js';
import { sandboxFlag } from '../ad-server/choose.js';
import { unlessEmpty } from '../base/errors.js';

/** Tells the buyer of a change that it did not ask for, as the reply to an update would. */
export async function announceChange(buy: MediaBuy, seller: Seller, why?: string): Promise<void> {
  const { pushTarget, status, cancellation, rejectionReason: rejection_reason } = buy;
  if (!pushTarget) return;
  const reason = rejection_reason ?? cancellation?.reason ?? why;
  const summary = summaryView(buy, seller);
  await seller.webhooks.notify(pushTarget, {
    task_type: 'update_media_buy',
    protocol: 'media-buy',
    status: status === 'canceled' || status === 'rejected' ? status : 'completed',
    notification_id: `change_${digest(buy.id, buy.revision)}`,
    message: `Media buy ${buy.id} is ${status}${reason ? `: ${reason}` : '.'}`,
    result: {
      ...summary,
      status: 'completed',
      media_buy_status: status,
      implementation_date: buy.updatedAt,
      sandbox: sandboxFlag([buy], seller),
      // The spec's prose asks for these, and no result that a webhook may carry declares them.
      ext: {
        ...summary.ext,
        media_buy: {
          status,
          cancellation,
          rejection_reason,
          reason: why,
          impairments: unlessEmpty(impairmentsOf(buy)),
        },
      },
    },
  });
}
