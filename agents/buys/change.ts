import { refuse, refuseMoreThan } from '../base/errors.js';
import { Faults } from '../base/faults.js';
import { limits } from '../base/limits.js';
import { moneyText, splitMoney, sumMoney } from '../base/money.js';
import { patchesTargeting } from '../base/releases.js';
import { now, toUtc } from '../base/time.js';
import { type Line, type MediaBuy, openLines, sameLine } from '../model/buy.js';
import { totalFees } from '../model/fees.js';
import type { Change, Customer, PackageChange } from '../model/order.js';
import type { AcceptedProposal } from '../model/proposal.js';
import type { Rules } from '../model/rules.js';
import { patched } from '../targeting/configured.js';
import { actionsOf, checkAllowed, isReallocation } from './actions.js';
import { checkLine, startTime } from './checks.js';
import { applySettings, bidUnder, checkPolicy, paceOf, setCap } from './controls.js';
import { judgeChange } from './judge.js';
import { checkCreativeDeadline, withCreatives } from './package-creatives.js';
import { addLines } from './plan.js';
import { checkAmount } from './prices.js';
import { hasEnded, hasStarted } from './status.js';
import { subscribe } from './subscriptions.js';

interface Editing {
  buy: MediaBuy;
  change: Change;
  customer: Customer;
}

/**
 * The buy as the change would leave it, and the ids of the packages that it touches. Throws if the
 * buyer may not make it. Stores nothing. `overwritten` has the inline creatives that the library had
 * with other content.
 */
export function planChange(
  before: MediaBuy,
  change: Change,
  customer: Customer,
  overwritten?: ReadonlySet<string>,
): { buy: MediaBuy; touched: string[] } {
  const buy = structuredClone(before);
  const editing = { buy, change, customer };
  // The spec has a cancellation win over everything else in the request.
  const paths = change.canceled ? cancelBuy(editing) : editBuy(before, editing, overwritten);
  judgeChange({ before, buy, paths, isAmendment: change.isAmendment }, customer);
  if (change.accepted) {
    checkStatedFee(buy, change.accepted);
    buy.accepted = change.accepted;
    const canceled = buy.lines.filter((line) => line.package.canceled);
    buy.unquotedIds = canceled.map((line) => line.package.package_id);
  }
  return { buy, touched: [...paths.keys()] };
}

/** The notice period may have begun since a cancellation was drafted. */
function checkStatedFee(buy: MediaBuy, { commercial_terms }: AcceptedProposal): void {
  const { cancellation_terms: stated } = commercial_terms;
  const fee = totalFees(buy);
  if (!stated || fee <= (stated.fee?.amount ?? 0)) return;
  const message = `Canceling now costs ${moneyText(fee, buy.currency)}, more than the proposal says. Ask for a new cancellation with refine_proposals.`;
  refuse('REQUOTE_REQUIRED', message, 'proposal_id');
}

export function checkOpen(buy: MediaBuy, { revision, canceled }: Change): void {
  if (revision !== undefined && revision !== buy.revision) {
    refuse('CONFLICT', `The buy is now at revision ${buy.revision}. Read it again.`, 'revision', {
      resource_id: buy.id,
      expected_version: revision,
      current_version: buy.revision,
    });
  }
  if (hasEnded(buy)) {
    const code = canceled && buy.status === 'canceled' ? 'NOT_CANCELLABLE' : 'INVALID_STATE';
    refuse(code, `The buy is ${buy.status}.`);
  }
}

function cancelBuy({ buy, change, customer }: Editing): Map<string, string> {
  checkAllowed('cancel', buy, customer.call.services.rules);
  buy.status = 'canceled';
  const reason = change.cancellation_reason;
  buy.cancellation = { canceled_at: now(), canceled_by: 'buyer', reason };
  return new Map();
}

/** Returns where in the request each package that it touches is, by the package's id. */
function editBuy(before: MediaBuy, editing: Editing, overwritten?: ReadonlySet<string>) {
  const { buy, change, customer } = editing;
  const { call } = customer;
  const { rules } = call.services;
  applySettings(buy, change, customer);
  setPaused(editing);
  moveFlight(buy, change, rules);
  changeCap(undefined, change.daily_budget_cap, '', editing);

  const paths = new Map<string, string>();
  const edits = [];
  for (const [index, asked] of packageChangesOf(editing).entries()) {
    const path = `packages[${index}].`;
    if (paths.has(asked.package_id))
      refuse('INVALID_REQUEST', 'Name each package once.', `${path}package_id`);
    paths.set(asked.package_id, path);
    const line = openLine(buy, asked, path);
    if (asked.canceled) {
      checkAllowed('remove_packages', buy, rules, [line]);
      const reason = asked.cancellation_reason;
      line.package.canceled = true;
      line.package.cancellation = { canceled_at: now(), canceled_by: 'buyer', reason };
      continue;
    }
    editLine(line, asked, path, editing);
    const replacesCreative = asked.creatives?.some((each) => overwritten?.has(each.creative_id));
    edits.push({ before: sameLine(line, before)!, after: line, replacesCreative, path });
  }

  const reallocates = isReallocation(edits, buy);
  for (const edit of edits) {
    for (const action of actionsOf(edit, buy, reallocates)) {
      checkAllowed(action, buy, rules, [edit.before]);
      const addsCreative =
        action === 'replace_creative' || action === 'update_creative_assignments';
      if (addsCreative) checkCreativeDeadline(buy, rules, `${edit.path}package_id`);
    }
  }

  const faults = new Faults();
  for (const line of openLines(buy)) {
    const path = paths.get(line.package.package_id) ?? '';
    checkLine({ line, buy, path, before }, call, faults);
  }
  if (change.new_packages) {
    checkAllowed('add_packages', buy, rules);
    const lines = addLines(change.new_packages, 'new_packages', { buy, customer, faults });
    for (const [index, line] of lines.entries())
      paths.set(line.package.package_id, `new_packages[${index}].`);
  }
  faults.check(() => subscribe(buy, change.reporting_webhook, call));
  faults.throwAny();
  return paths;
}

function setPaused({ buy, change: { paused }, customer }: Editing): void {
  const { sellerPause } = buy;
  if (paused === false && sellerPause)
    refuse('INVALID_STATE', `The seller has paused the buy: ${sellerPause.reason}`, 'paused');
  if (paused && sellerPause) sellerPause.isAlsoPausedByBuyer = true;
  if (paused === undefined || paused === buy.paused) return;
  checkAllowed(paused ? 'pause' : 'resume', buy, customer.call.services.rules);
  buy.paused = paused;
}

function moveFlight(buy: MediaBuy, { start_time, end_time }: Change, rules: Rules): void {
  const { start, end } = buy.flight;
  const keepsStart =
    start_time === undefined ||
    (start_time === 'asap' ? start <= now() : toUtc(start_time, 'start_time') === start);
  if (!keepsStart) {
    if (hasStarted(buy)) refuse('INVALID_STATE', 'The buy has already started.', 'start_time');
    checkAllowed('update_flight_dates', buy, rules);
    buy.flight.start = startTime(start_time);
  }
  if (end_time !== undefined) buy.flight.end = toUtc(end_time, 'end_time');
  if (keepsStart && buy.flight.end === end) return;
  // Moving both ends is a shift, which the action above covers.
  if (keepsStart)
    checkAllowed(buy.flight.end > end ? 'extend_flight' : 'shorten_flight', buy, rules);
  rules.checkFlight(buy);
}

/** A tighter cap is a cut, and a looser one only changes the pace of a budget that was agreed. */
function changeCap(
  line: Line | undefined,
  cap: number | null | undefined,
  path: string,
  { buy, customer: { call } }: Editing,
): void {
  const holder = line ?? buy;
  const old = holder.dailyBudgetCap ?? Infinity;
  setCap(holder, cap, { buy, path }, call);
  const next = holder.dailyBudgetCap ?? Infinity;
  if (next === old) return;
  const action = next < old ? 'decrease_budget' : 'update_pacing';
  checkAllowed(action, buy, call.services.rules, line && [line]);
}

/** Those that the buyer sent, and then one for each other package that a setting of the buy reaches. */
function packageChangesOf({ buy, change }: Editing): PackageChange[] {
  refuseMoreThan(limits.maxPackages, change.packages?.length ?? 0, 'packages');
  const sent = totalled(buy, change);
  if (change.pacing === undefined && change.bidding === undefined) return sent;
  const others = openLines(buy)
    .map(({ package: { package_id } }) => ({ package_id }))
    .filter(({ package_id }) => !sent.some((each) => each.package_id === package_id));
  return [...sent, ...others];
}

/** A total by itself scales every package. Beside packages, it must be what they come to. */
function totalled(buy: MediaBuy, change: Change): PackageChange[] {
  const { total_budget: total, packages = [], new_packages = [] } = change;
  const { currency } = buy;
  if (!total) return packages;
  if (total.currency !== currency)
    refuse('VALIDATION_ERROR', `The buy is in ${currency}.`, 'total_budget.currency');
  checkAmount(total.amount, currency, 'total_budget.amount');

  const open = openLines(buy).map((line) => line.package);
  if (packages.length + new_packages.length === 0) {
    if (open.length === 0) refuse('INVALID_STATE', 'The buy has no open package.', 'total_budget');
    const weights = open.map((item) => item.budget);
    const budgets = splitMoney(total.amount, weights, currency);
    return open.map(({ package_id }, index) => ({ package_id, budget: budgets[index] }));
  }
  const kept = open.map(({ package_id, budget }) => {
    const asked = packages.find((each) => each.package_id === package_id);
    return asked?.canceled ? 0 : (asked?.budget ?? budget);
  });
  const amount = sumMoney([...kept, ...new_packages.map((each) => each.budget ?? 0)], currency);
  if (amount === total.amount) return packages;
  const message = `The packages come to ${moneyText(amount, currency)}.`;
  refuse('VALIDATION_ERROR', message, 'total_budget');
}

function openLine(buy: MediaBuy, { package_id, canceled }: PackageChange, path: string): Line {
  const field = `${path}package_id`;
  const line =
    buy.lines.find((each) => each.package.package_id === package_id) ??
    refuse('PACKAGE_NOT_FOUND', 'The buy has no such package.', field);
  if (line.package.canceled)
    refuse(canceled ? 'NOT_CANCELLABLE' : 'INVALID_STATE', 'The package is canceled.', field);
  return line;
}

function editLine(line: Line, asked: PackageChange, path: string, editing: Editing): void {
  const { buy, customer } = editing;
  const { package: old } = line;
  const { start_time, end_time, targeting_overlay: overlay } = asked;
  if (asked.budget === null)
    refuse('INVALID_REQUEST', 'A package needs a budget.', `${path}budget`);
  changeCap(line, asked.daily_budget_cap, path, editing);

  const keptTargeting = patchesTargeting(customer.call.release) ? old.targeting_overlay : undefined;
  line.package = {
    ...old,
    budget: asked.budget ?? old.budget,
    bid_price: changeBid(line, asked, path, editing),
    impressions: asked.impressions ?? old.impressions,
    pacing: paceOf(asked.pacing, buy, path) ?? old.pacing,
    paused: asked.paused ?? old.paused,
    start_time: start_time ? toUtc(start_time, `${path}start_time`) : old.start_time,
    end_time: end_time ? toUtc(end_time, `${path}end_time`) : old.end_time,
    targeting_overlay: overlay ? patched(keptTargeting, overlay) : old.targeting_overlay,
    optimization_goals: asked.optimization_goals ?? old.optimization_goals,
    context: asked.context ?? old.context,
    ext: asked.ext ?? old.ext,
  };
  Object.assign(line, withCreatives(line, asked, path));
}

/** Keeps the package's own policy on the line, and returns the bid that it comes to. */
function changeBid(line: Line, asked: PackageChange, path: string, { buy, change }: Editing) {
  const { bidding, bid_price } = asked;
  checkPolicy(bidding, path);
  if (bidding !== undefined) line.bidding = bidding ?? undefined;
  if (bid_price !== undefined) line.bidding = buy.bidding && { bid_amount: bid_price };
  const hasNewPolicy = bidding !== undefined || (change.bidding !== undefined && !line.bidding);
  const bid =
    bid_price ?? (hasNewPolicy ? bidUnder(line.bidding ?? buy.bidding, line, path) : undefined);
  return line.pricing.fixed_price === undefined ? (bid ?? line.package.bid_price) : undefined;
}
