import { isDeepStrictEqual } from 'node:util';
import type { MediaBuyValidAction as Action } from '../../types/enums/media-buy-valid-action.js';
import type { PackageUpdate } from '../../types/media-buy/package-update.js';
import { findCreatives } from '../creatives/store.js';
import { declaredPackage } from '../base/declared.js';
import { refuse, refuseUnsupported } from '../base/errors.js';
import type { Seller } from '../model/services.js';
import { now, toUtc } from '../base/time.js';
import { checkAllowed } from './actions.js';
import { readReports } from './delivery.js';
import { flightOf, type Line, type MediaBuy } from '../model/buy.js';
import { checkLine, startTime } from './checks.js';
import { hasStarted } from './status.js';

/** Changes one package in memory, or throws. */
export async function updateLine(
  buy: MediaBuy,
  update: PackageUpdate,
  path: string,
  seller: Seller,
): Promise<Line> {
  const { rules } = seller.services;
  const line =
    buy.lines.find((each) => each.package.package_id === update.package_id) ??
    refuse('PACKAGE_NOT_FOUND', 'The buy has no such package.', `${path}package_id`);
  if (line.package.canceled) {
    const code = update.canceled ? 'NOT_CANCELLABLE' : 'INVALID_STATE';
    refuse(code, 'The package is canceled.', `${path}package_id`);
  }
  if (update.canceled) {
    checkAllowed('remove_packages', buy, rules, [line]);
    const reason = update.cancellation_reason;
    line.package.canceled = true;
    line.package.cancellation = { canceled_at: now(), canceled_by: 'buyer', reason };
    return line;
  }

  const next = { ...line, package: changedPackage(line, update, path) };
  for (const action of actionsBetween(line, next, buy)) checkAllowed(action, buy, rules, [line]);
  checkLine(next, buy, path, seller);
  checkNewDates(line, next, buy, path);
  if (next.package.budget < line.package.budget) await checkNotSpent(next, buy, path, seller);
  await checkCreativesExist(update, buy, path, seller);
  line.package = next.package;
  return line;
}

function changedPackage({ package: old, pricing }: Line, update: PackageUpdate, path: string) {
  refuseUnsupported(update, ['creatives', 'catalogs'], path);
  refuseUnsupported(update, ['keyword_targets_add', 'keyword_targets_remove'], path);
  refuseUnsupported(update, ['negative_keywords_add', 'negative_keywords_remove'], path);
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
    creative_assignments: update.creative_assignments ?? old.creative_assignments,
    context: update.context ?? old.context,
    ext: update.ext ?? old.ext,
  });
}

function* actionsBetween(before: Line, after: Line, buy: MediaBuy): Generator<Action> {
  const [old, next] = [before.package, after.package];
  const changed = (...keys: (keyof typeof old)[]) =>
    keys.some((key) => !isDeepStrictEqual(old[key], next[key]));
  for (const key of ['budget', 'impressions'] as const) {
    if (changed(key)) yield next[key]! < (old[key] ?? 0) ? 'decrease_budget' : 'increase_budget';
  }
  const [was, is] = [flightOf(before, buy), flightOf(after, buy)];
  if (is.start !== was.start) yield 'update_flight_dates';
  if (is.end !== was.end) yield is.end > was.end ? 'extend_flight' : 'shorten_flight';
  if (Boolean(old.paused) !== Boolean(next.paused)) yield next.paused ? 'pause' : 'resume';
  if (changed('pacing', 'bid_price', 'optimization_goals')) yield 'update_pacing';
  if (changed('targeting_overlay')) yield 'update_targeting';
  if (changed('creative_assignments')) yield 'update_creative_assignments';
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

async function checkNotSpent(line: Line, buy: MediaBuy, path: string, seller: Seller) {
  const reportOf = await readReports(seller, [buy]);
  const { spend } = reportOf(buy, line).totals;
  if (line.package.budget < spend) {
    refuse('BUDGET_TOO_LOW', `The package has spent ${spend} ${buy.currency}.`, `${path}budget`);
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
  const library = await findCreatives(db, buy.scope, ids);
  const index = ids.findIndex((id) => !library.has(id));
  if (index >= 0) {
    const field = `${path}creative_assignments[${index}].creative_id`;
    refuse('CREATIVE_NOT_FOUND', 'Send this creative with sync_creatives first.', field);
  }
}
