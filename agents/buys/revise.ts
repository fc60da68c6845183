import type { PackageUpdate, UpdateMediaBuyRequest } from '../spec/index.js';
import { refuse, refuseMoreThan } from '../base/errors.js';
import { limits } from '../base/limits.js';
import { lock } from '../db/lock.js';
import { governanceContextOf, planIdOf } from '../governance/check.js';
import type { Line, MediaBuy } from '../model/buy.js';
import type { Offer } from '../model/catalogue.js';
import type { BuyerCall } from '../model/release.js';
import { checkSize } from './checks.js';
import { clearOrder, needsClearance, takesMore } from './clearance.js';
import { readReports, type ReportOf } from './delivery.js';
import { admitInline, storeInline } from './inline-creatives.js';
import { saveBuy } from './save.js';
import { getBuy } from './store.js';
import { applyUpdate, checkOpen } from './update.js';

/** Stopping a buy must work however large it is, with a reason for each package. */
const MAX_STOP_BYTES = 256 * 1024;

export interface Revision {
  request: UpdateMediaBuyRequest;
  /** Default: the account's own. */
  offer?: Offer;
  /** A further change to the buy, in memory. It may be made to a draft first. */
  alsoChange?: (buy: MediaBuy) => void;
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
  const isWatched = !request.canceled && needsClearance(seen, context.account, context);
  const cleared = isWatched && (await clearChange(seen, revision, { offer, reportOf }, context));

  return context.commit(async (db) => {
    await lock(db, context.account.scope);
    const buy = await getBuy(context, request.media_buy_id);
    // What was cleared is this change to that revision.
    checkOpen(buy, cleared ? { ...request, revision: seen.revision } : request);
    await revision.onTaken?.();
    const [text, wasPaused] = [JSON.stringify(buy), buy.paused];
    const overwritten = await storeInline(inline, buy, context);
    const touched = await applyUpdate(buy, request, { offer, reportOf, overwritten }, context);
    revision.alsoChange?.(buy);
    context.services.release.checkChange?.(JSON.parse(text) as MediaBuy, buy);
    if (isWatched && !cleared && takesMore(buy, JSON.parse(text) as MediaBuy)) {
      refuse('CONFLICT', 'The buy changed meanwhile. Read it again.');
    }
    if (overwritten.size > 0 || JSON.stringify(buy) !== text) {
      if (cleared) Object.assign(buy, cleared);
      checkSize(buy, Buffer.byteLength(text) + (onlyStops(request) ? MAX_STOP_BYTES : 0));
      await saveBuy(context, buy, { buyerId: context.caller.id, action: actionOf(wasPaused, buy) });
    }
    return replyOf(buy, touched);
  });
}

/** Asks about the change on a copy. If anyone was asked, returns what the buy must keep of that. */
async function clearChange(
  seen: MediaBuy,
  { request, alsoChange }: Revision,
  known: { offer: Offer; reportOf?: ReportOf },
  context: BuyerCall,
) {
  const draft = structuredClone(seen);
  draft.governanceContext = governanceContextOf(request) ?? seen.governanceContext;
  // A buy that is older than the account's governance has no plan yet.
  draft.planId ??= planIdOf(request);
  draft.agentUrl = context.publicUrl;
  await applyUpdate(draft, request, { ...known, overwritten: new Set() }, context);
  alsoChange?.(draft);
  context.services.release.checkChange?.(seen, draft);
  const wasAsked = await clearOrder(draft, seen, context.account, context);
  return wasAsked && { governanceContext: draft.governanceContext, planId: draft.planId };
}

/** Whether all that the request can add to a buy is the record of a pause or a cancellation. */
function onlyStops({
  canceled,
  paused,
  packages = [],
  new_packages,
  ...rest
}: UpdateMediaBuyRequest): boolean {
  const stops = ({
    package_id: _id,
    paused: isPaused,
    canceled: isCanceled,
    ...more
  }: PackageUpdate) => isCanceled ?? (isPaused === true && Object.keys(more).length === 0);
  const storesMore =
    new_packages ??
    rest.invoice_recipient ??
    rest.reporting_webhook ??
    rest.push_notification_config;
  return canceled ?? (paused !== false && !storesMore && packages.every(stops));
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
