import { updateMediaBuy } from '../../tools/update-media-buy.js';
import type { Line, MediaBuy } from '../model/buy.js';
import { saveBuy } from '../buys/save.js';
import { getBuy } from '../buys/store.js';
import { applyUpdate, checkOpen } from '../buys/update.js';
import { packageView, summaryView } from '../buys/views.js';
import { lock } from '../db/lock.js';
import type { PackageUpdate } from '../../types/media-buy/package-update.js';
import { refuseMoreThan } from '../base/errors.js';
import { limits } from '../base/limits.js';
import { checkSize } from '../buys/checks.js';
import { readReports } from '../buys/delivery.js';
import { admitInline, storeInline } from '../buys/inline-creatives.js';
import { sandboxFlag } from '../ad-server/choose.js';
import { clearOrder, needsClearance } from '../buys/clearance.js';
import { governanceContextOf } from '../governance/check.js';

export default updateMediaBuy.implement(async (request, context) => {
  const { packages, new_packages } = request.canceled ? {} : request;
  refuseMoreThan(limits.maxPackages, packages?.length ?? 0, 'packages');
  // Whatever may be slow comes before the transaction.
  const offer = await context.services.rules.offerFor(context);
  const inline = await admitInline({ packages, new_packages }, offer, context);
  const seen = await getBuy(context, request.media_buy_id);
  checkOpen(seen, request);
  const reportOf = lowersBudget(seen, packages) ? await readReports(context, [seen]) : undefined;
  const draft =
    !request.canceled && needsClearance(seen, context.account, context) && structuredClone(seen);
  if (draft) {
    draft.governanceContext = governanceContextOf(request) ?? seen.governanceContext;
    draft.agentUrl = context.publicUrl;
    await applyUpdate(draft, request, { offer, reportOf, overwritten: new Set() }, context);
    await clearOrder(draft, seen, context.account, context);
  }

  return context.commit(async (db) => {
    await lock(db, context.account.scope);
    const buy = await getBuy(context, request.media_buy_id);
    // What was cleared is this change to that revision.
    checkOpen(buy, draft ? { ...request, revision: seen.revision } : request);
    const [text, wasPaused] = [JSON.stringify(buy), buy.paused];
    const overwritten = await storeInline(inline, buy, context);
    const touched = await applyUpdate(buy, request, { offer, reportOf, overwritten }, context);
    if (overwritten.size > 0 || JSON.stringify(buy) !== text) {
      if (draft) buy.governanceContext = draft.governanceContext;
      // Stopping a buy must always work, however large it is.
      if (touched.some(isRunning)) checkSize(buy, Buffer.byteLength(text));
      await saveBuy(context, buy, { buyerId: context.caller.id, action: actionOf(wasPaused, buy) });
    }
    return {
      ...summaryView(buy, context.services.rules),
      media_buy_status: buy.status,
      implementation_date: buy.updatedAt,
      affected_packages: touched.map((line) => packageView(line, buy)),
      sandbox: sandboxFlag([buy], context),
    };
  });
});

function isRunning({ package: item }: Line): boolean {
  return !item.canceled && !item.paused;
}

/** A budget cannot go below what is spent, which only the ad server knows. */
function lowersBudget(buy: MediaBuy, updates: PackageUpdate[] = []): boolean {
  const budgets = new Map(buy.lines.map(({ package: item }) => [item.package_id, item.budget]));
  return updates.some(
    ({ package_id, budget = Infinity }) => budget < (budgets.get(package_id) ?? 0),
  );
}

function actionOf(wasPaused: boolean, after: MediaBuy): string {
  if (after.status === 'canceled') return 'canceled';
  if (after.paused !== wasPaused) return after.paused ? 'paused' : 'resumed';
  return 'updated';
}
