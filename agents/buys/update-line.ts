import type { PackageUpdate } from '../spec/index.js';
import { declaredPackage } from '../base/declared.js';
import { refuse, refuseMoreThan } from '../base/errors.js';
import { now, toUtc } from '../base/time.js';
import { creativeSizes } from '../creatives/store.js';
import { flightOf, type Line, type MediaBuy } from '../model/buy.js';
import type { Seller } from '../model/services.js';
import { checkFields } from '../requests/fields.js';
import { checkAllowed } from './actions.js';
import { actionsOf, isReallocation, type LineChange } from './changes.js';
import { checkLine, refuseBudget, startTime } from './checks.js';
import type { ReportOf } from './delivery.js';
import { checkCreativeDeadline, withCreatives } from './package-creatives.js';
import { hasStarted } from './status.js';
import { limits } from '../base/limits.js';
import type { BookedPackage } from '../model/ad-server.js';

/** What an update needs to know beyond the buy. */
export interface Circumstances {
  /** What has been spent. Absent if no budget goes down. */
  reportOf?: ReportOf;
  /** The inline creatives that the library had with other content. */
  overwritten: ReadonlySet<string>;
}

/** Changes packages in memory, or throws. Returns their lines. */
export async function updateLines(
  buy: MediaBuy,
  updates: PackageUpdate[],
  { reportOf, overwritten }: Circumstances,
  seller: Seller,
): Promise<Line[]> {
  const { rules } = seller.services;
  const lines = new Set<Line>();
  const changes: (LineChange & { path: string })[] = [];
  for (const [index, update] of updates.entries()) {
    const path = `packages[${index}].`;
    const before = openLine(buy, update, path);
    if (lines.has(before))
      refuse('INVALID_REQUEST', 'Name each package once.', `${path}package_id`);
    lines.add(before);
    if (update.canceled) {
      cancel(before, buy, update, seller);
      continue;
    }
    checkFields('package_update', update, seller, path);
    const after = withCreatives(
      { ...before, package: changedPackage(before, update, path) },
      update,
      path,
      seller,
    );
    const replacesCreative =
      update.creatives?.some((each) => overwritten.has(each.creative_id)) ?? false;
    await checkCreativesExist(update, buy, path, seller);
    changes.push({ before, after, replacesCreative, path });
  }

  const reallocates = isReallocation(changes);
  for (const change of changes) {
    const { before, after, path } = change;
    for (const action of actionsOf(change, buy, reallocates)) {
      checkAllowed(action, buy, rules, [before]);
      const addsCreative =
        action === 'replace_creative' || action === 'update_creative_assignments';
      if (addsCreative) checkCreativeDeadline(buy, rules, `${path}package_id`);
    }
    checkLine(after, buy, path, seller, before);
    checkNewDates(before, after, buy, path);
    if (after.package.budget < before.package.budget) checkNotSpent(after, buy, path, reportOf);
  }
  for (const { before, after } of changes) Object.assign(before, after);
  return [...lines];
}

function openLine(buy: MediaBuy, { package_id, canceled }: PackageUpdate, path: string): Line {
  const line =
    buy.lines.find((each) => each.package.package_id === package_id) ??
    refuse('PACKAGE_NOT_FOUND', 'The buy has no such package.', `${path}package_id`);
  if (line.package.canceled) {
    refuse(
      canceled ? 'NOT_CANCELLABLE' : 'INVALID_STATE',
      'The package is canceled.',
      `${path}package_id`,
    );
  }
  return line;
}

function cancel(
  line: Line,
  buy: MediaBuy,
  { cancellation_reason: reason }: PackageUpdate,
  { services }: Seller,
): void {
  checkAllowed('remove_packages', buy, services.rules, [line]);
  line.package.canceled = true;
  line.package.cancellation = { canceled_at: now(), canceled_by: 'buyer', reason };
}

function changedPackage(
  { package: old, pricing }: Line,
  update: PackageUpdate,
  path: string,
): BookedPackage {
  const { start_time, end_time } = update;
  return declaredPackage({
    ...old,
    budget: update.budget ?? old.budget,
    bid_price: pricing.fixed_price === undefined ? (update.bid_price ?? old.bid_price) : undefined,
    impressions: update.impressions ?? old.impressions,
    pacing: update.pacing ?? old.pacing,
    paused: update.paused ?? old.paused,
    start_time: start_time ? toUtc(start_time, `${path}start_time`) : old.start_time,
    end_time: end_time ? toUtc(end_time, `${path}end_time`) : old.end_time,
    targeting_overlay: update.targeting_overlay ?? old.targeting_overlay,
    optimization_goals: update.optimization_goals ?? old.optimization_goals,
    context: update.context ?? old.context,
    ext: update.ext ?? old.ext,
  });
}

/** The past cannot be rewritten. */
function checkNewDates(before: Line, after: Line, buy: MediaBuy, path: string): void {
  const [was, is] = [flightOf(before, buy), flightOf(after, buy)];
  if (is.start !== was.start) {
    if (hasStarted(buy) && was.start <= now()) {
      refuse('INVALID_STATE', 'The package has already started.', `${path}start_time`);
    }
    startTime(is.start, `${path}start_time`);
  }
  if (is.end !== was.end && is.end <= now()) {
    refuse('INVALID_REQUEST', 'The end is in the past.', `${path}end_time`);
  }
}

function checkNotSpent(line: Line, buy: MediaBuy, path: string, reportOf: ReportOf | undefined) {
  // The report was read before the lock, for the budgets as they were then.
  if (!reportOf) refuse('CONFLICT', 'The buy changed meanwhile. Read it again.', `${path}budget`);
  const { spend } = reportOf(buy, line).totals;
  if (line.package.budget < spend) {
    refuseBudget(
      spend,
      buy.currency,
      `The package has spent ${spend} ${buy.currency}.`,
      `${path}budget`,
    );
  }
}

/** A new buy may name creatives that are still to come. An update may not. */
async function checkCreativesExist(
  { creative_assignments = [] }: PackageUpdate,
  buy: MediaBuy,
  path: string,
  { db }: Seller,
): Promise<void> {
  const ids = creative_assignments.map((assignment) => assignment.creative_id);
  refuseMoreThan(limits.maxCreativesPerPackage, ids.length, `${path}creative_assignments`);
  const library = await creativeSizes(db, buy.scope, ids);
  const index = ids.findIndex((id) => !library.has(id));
  if (index >= 0) {
    const field = `${path}creative_assignments[${index}].creative_id`;
    refuse('CREATIVE_NOT_FOUND', 'Send this creative with sync_creatives first.', field);
  }
}
