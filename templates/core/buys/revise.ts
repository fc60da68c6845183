import type { PackageUpdate } from '../../types/media-buy/package-update.js';
import type { UpdateMediaBuyRequest } from '../../types/media-buy/update-media-buy-request.js';
import { refuseMoreThan } from '../base/errors.js';
import { limits } from '../base/limits.js';
import { lock } from '../db/lock.js';
import { governanceContextOf } from '../governance/check.js';
import type { Line, MediaBuy } from '../model/buy.js';
import type { Offer } from '../model/catalogue.js';
import type { BuyerCall } from '../model/release.js';
import { checkSize } from './checks.js';
import { clearOrder, needsClearance } from './clearance.js';
import { readReports } from './delivery.js';
import { admitInline, storeInline } from './inline-creatives.js';
import { saveBuy } from './save.js';
import { getBuy } from './store.js';
import { applyUpdate, checkOpen } from './update.js';

export interface Revision {
  request: UpdateMediaBuyRequest;
  /** Default: the account's own. */
  offer?: Offer;
  /** A further change to the buy, in memory. It may be made to a draft first. */
  alsoChange?(buy: MediaBuy): void;
  /** Runs in the transaction that takes the change, under the lock on the buy's scope. */
  onTaken?(): Promise<unknown>;
}

/** Checks, clears and stores a buyer's change to a buy. Return the result as the reply. */
export async function reviseBuy<Reply extends object>(
  revision: Revision,
  context: BuyerCall,
  replyOf: (buy: MediaBuy, touched: Line[]) => Reply,
): Promise<Reply> {
  const { request } = revision;
  const { packages, new_packages } = request.canceled ? {} : request;
  refuseMoreThan(limits.maxPackages, packages?.length ?? 0, 'packages');

  // Whatever may be slow comes before the transaction.
  const offer = revision.offer ?? (await context.services.rules.offerFor(context));
  const inline = await admitInline({ packages, new_packages }, offer, context);
  const seen = await getBuy(context, request.media_buy_id);
  checkOpen(seen, request);
  const reportOf = mayLowerBudget(seen, request) ? await readReports(context, [seen]) : undefined;
  const draft =
    !request.canceled && needsClearance(seen, context.account, context) && structuredClone(seen);
  if (draft) {
    draft.governanceContext = governanceContextOf(request) ?? seen.governanceContext;
    draft.agentUrl = context.publicUrl;
    await applyUpdate(draft, request, { offer, reportOf, overwritten: new Set() }, context);
    revision.alsoChange?.(draft);
    await clearOrder(draft, seen, context.account, context);
  }

  return context.commit(async (db) => {
    await lock(db, context.account.scope);
    const buy = await getBuy(context, request.media_buy_id);
    // What was cleared is this change to that revision.
    checkOpen(buy, draft ? { ...request, revision: seen.revision } : request);
    await revision.onTaken?.();
    const [text, wasPaused] = [JSON.stringify(buy), buy.paused];
    const overwritten = await storeInline(inline, buy, context);
    const touched = await applyUpdate(buy, request, { offer, reportOf, overwritten }, context);
    revision.alsoChange?.(buy);
    if (overwritten.size > 0 || JSON.stringify(buy) !== text) {
      if (draft) buy.governanceContext = draft.governanceContext;
      // Stopping a buy must always work, however large it is.
      if (touched.some(isRunning)) checkSize(buy, Buffer.byteLength(text));
      await saveBuy(context, buy, { buyerId: context.caller.id, action: actionOf(wasPaused, buy) });
    }
    return replyOf(buy, touched);
  });
}

function isRunning({ package: item }: Line): boolean {
  return !item.canceled && !item.paused;
}

/** A budget cannot go below what is spent, which only the ad server knows. */
export function mayLowerBudget(buy: MediaBuy, request: UpdateMediaBuyRequest): boolean {
  if (request.canceled) return false;
  const budgets = new Map(buy.lines.map(({ package: item }) => [item.package_id, item.budget]));
  const updates: PackageUpdate[] = request.packages ?? [];
  return (
    'total_budget' in request ||
    updates.some(({ package_id, budget }) => (budget ?? Infinity) < (budgets.get(package_id) ?? 0))
  );
}

function actionOf(wasPaused: boolean, after: MediaBuy): string {
  if (after.status === 'canceled') return 'canceled';
  if (after.paused !== wasPaused) return after.paused ? 'paused' : 'resumed';
  return 'updated';
}
