import { updateMediaBuy } from '../../tools/update-media-buy.js';
import type { Line, MediaBuy } from '../model/buy.js';
import { saveBuy } from '../buys/save.js';
import { getBuy } from '../buys/store.js';
import { applyUpdate, checkOpen } from '../buys/update.js';
import { packageView, summaryView } from '../buys/views.js';
import { lock } from '../db/lock.js';
import type { AdcpContext } from 'adcp-codegen/runtime';
import type { PackageUpdate } from '../../types/media-buy/package-update.js';
import { refuseMoreThan } from '../base/errors.js';
import { limits } from '../base/limits.js';
import { checkSize } from '../buys/checks.js';
import { readReports } from '../buys/delivery.js';
import { admitInline, storeInline } from '../buys/inline-creatives.js';

export default updateMediaBuy.implement(async (request, context) => {
  const { packages, new_packages } = request.canceled ? {} : request;
  refuseMoreThan(limits.maxPackages, packages?.length ?? 0, 'packages');
  // Whatever may be slow comes before the transaction.
  const offer = await context.services.rules.offerFor(context);
  const inline = await admitInline({ packages, new_packages }, offer, context);
  const reportOf = await readSpend(request.media_buy_id, packages, context);

  return context.commit(async (db) => {
    await lock(db, context.account.scope);
    const buy = await getBuy(context, request.media_buy_id);
    checkOpen(buy, request);
    const [text, wasPaused] = [JSON.stringify(buy), buy.paused];
    const overwritten = await storeInline(inline, buy, context);
    const touched = await applyUpdate(buy, request, { offer, reportOf, overwritten }, context);
    if (overwritten.size > 0 || JSON.stringify(buy) !== text) {
      // Stopping a buy must always work, however large it is.
      if (touched.some(isRunning)) checkSize(buy, Buffer.byteLength(text));
      await saveBuy(context, buy, { actor: context.caller.id, action: actionOf(wasPaused, buy) });
    }
    return {
      ...summaryView(buy, context.services.rules),
      media_buy_status: buy.status,
      implementation_date: buy.updatedAt,
      affected_packages: touched.map((line) => packageView(line, buy)),
      sandbox: buy.sandbox || undefined,
    };
  });
});

function isRunning({ package: item }: Line): boolean {
  return !item.canceled && !item.paused;
}

/** A budget cannot go below what is spent, which only the ad server knows. */
async function readSpend(id: string, updates: PackageUpdate[] | undefined, context: AdcpContext) {
  if (!updates?.some((update) => update.budget !== undefined)) return undefined;
  const buy = await getBuy(context, id);
  const budgets = new Map(buy.lines.map(({ package: item }) => [item.package_id, item.budget]));
  const lowers = ({ package_id, budget = Infinity }: PackageUpdate) =>
    budget < (budgets.get(package_id) ?? 0);
  return updates.some(lowers) ? readReports(context, [buy]) : undefined;
}

function actionOf(wasPaused: boolean, after: MediaBuy): string {
  if (after.status === 'canceled') return 'canceled';
  if (after.paused !== wasPaused) return after.paused ? 'paused' : 'resumed';
  return 'updated';
}
