import { updateMediaBuy } from '../../tools/update-media-buy.js';
import type { MediaBuy } from '../model/buy.js';
import { saveBuy } from '../buys/save.js';
import { getBuy } from '../buys/store.js';
import { applyUpdate } from '../buys/update.js';
import { packageView, summaryView } from '../buys/views.js';
import { lock } from '../db/lock.js';

export default updateMediaBuy.implement(async (request, context) =>
  context.commit(async (db) => {
    await lock(db, context.account.scope);
    const buy = await getBuy(context, request.media_buy_id);
    const before = structuredClone(buy);
    const touched = await applyUpdate(buy, request, context);
    if (JSON.stringify(buy) !== JSON.stringify(before)) {
      await saveBuy(context, buy, { actor: context.caller.id, action: actionOf(before, buy) });
    }
    return {
      ...summaryView(buy, context.services.rules),
      media_buy_status: buy.status,
      implementation_date: buy.updatedAt,
      affected_packages: touched.map((line) => packageView(line, buy)),
      sandbox: buy.sandbox || undefined,
    };
  }),
);

function actionOf(before: MediaBuy, after: MediaBuy): string {
  if (after.status === 'canceled') return 'canceled';
  if (after.paused !== before.paused) return after.paused ? 'paused' : 'resumed';
  return 'updated';
}
