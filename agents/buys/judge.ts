import { isDeepStrictEqual } from 'node:util';
import { canonicalJson } from 'adcp-codegen/runtime/internal';
import type { MediaBuyValidAction as Action, Targeting } from '../spec/index.js';
import { refuse } from '../base/errors.js';
import { moneyText, sumMoney } from '../base/money.js';
import { now } from '../base/time.js';
import { isPricedByTime } from '../delivery/flags.js';
import { flightOf, type Line, type MediaBuy, openLines, sameLine, stopOf } from '../model/buy.js';
import { dailyImpressionsOf, daysIn, impressionsOf, productIdOf } from '../model/ledger.js';
import type { Customer } from '../model/order.js';
import type { Rules } from '../model/rules.js';
import { noteDue } from './due.js';
import { noteShortNotice, ROUNDING } from './short-notice.js';
import { hasStarted } from './status.js';

/*
 * How a change stands to what was agreed. Whatever takes more money, time, quantity or other
 * inventory is a new sale. Stops and cuts need nobody's leave, and a guarantee may charge for them.
 */

/** A package that is newly sold, or of which more is. */
export interface Sale {
  line: Line;
  /** How it takes more. Empty for a new package. */
  actions: Action[];
}

/** `paths` has each touched package's place in the request. */
interface Comparison {
  before: MediaBuy;
  buy: MediaBuy;
  paths: Map<string, string>;
  isAmendment?: boolean;
}

export function salesIn(buy: MediaBuy, before: MediaBuy | undefined): Sale[] {
  return buy.lines.flatMap((line) => {
    if (stopOf(line, buy)) return [];
    const old = sameLine(line, before);
    if (!old || !before) return { line, actions: [] };
    const [was, is] = [flightOf(old, before), flightOf(line, buy)];
    // Without a goal, a package takes all that its budget buys, which a lower bid makes more.
    const [had, has] = [impressionsOf(old), impressionsOf(line)];
    const goalChanges = (line.package.impressions ?? 0) !== (old.package.impressions ?? 0);
    const isPromised = goalChanges || (isReserved(line) && had !== undefined);
    const quantityRises = isPromised && (has ?? Infinity) > (had ?? 0);
    const actions: Action[] = [];
    const isShorter = is.start > was.start || is.end < was.end;
    const isDenser =
      isShorter && isReserved(line) && paceOf(line, buy) > paceOf(old, before) * (1 + ROUNDING);
    if (line.package.budget > old.package.budget || quantityRises || isDenser)
      actions.push('increase_budget');
    if (is.start < was.start || is.end > was.end)
      actions.push(is.start === was.start ? 'extend_flight' : 'update_flight_dates');
    if (takesOtherInventory(line, old)) actions.push('update_targeting');
    return actions.length > 0 ? { line, actions } : [];
  });
}

function isReserved({ needsApproval, terms }: Line): boolean {
  return needsApproval || terms.delivery_type === 'guaranteed';
}

/** What a package takes of each day: impressions, or where those are not known, money. */
function paceOf(line: Line, buy: MediaBuy): number {
  if (impressionsOf(line) !== undefined) return dailyImpressionsOf(line, buy);
  return isPricedByTime(line) ? 0 : line.package.budget / daysIn(flightOf(line, buy));
}

/** Whether a person must decide first. A product's `allowed_actions` may say that none need. */
export function approvalNeeded(buy: MediaBuy, before: MediaBuy | undefined, rules: Rules): boolean {
  const isSelfServe = (action: Action, line: Line) => {
    const outcome = rules.resolveAction(action, buy, line);
    return typeof outcome === 'object' && outcome.mode === 'self_serve';
  };
  return salesIn(buy, before).some(
    ({ line, actions }) =>
      line.needsApproval &&
      (actions.length === 0 || !actions.every((action) => isSelfServe(action, line))),
  );
}

/** Throws unless all that the change newly sells is on offer. Notes on the buy what it gives up. */
export function judgeChange(comparison: Comparison, { account, offer, call }: Customer): void {
  const { before, buy, paths, isAmendment } = comparison;
  const { rules } = call.services;
  noteProgress(buy, before);
  const sales = salesIn(buy, before);
  if (sales.length > 0) rules.checkAccountStatus(account, 'create_media_buy');
  if (!isAmendment) checkQuote(buy, before);
  for (const { line } of sales.filter(({ actions }) => actions.length > 0)) {
    rules.checkOffer(line, offer, paths.get(line.package.package_id) ?? '');
    const product = offer.findProduct(productIdOf(line));
    if (product && rules.needsApproval(product, account)) line.needsApproval = true;
  }
  for (const old of openLines(before)) noteShortNotice(sameLine(old, buy)!, buy, old, before);
}

/** Notes what the packages that have begun were due, and may have spent, when the change is made. */
export function noteProgress(buy: MediaBuy, before: MediaBuy): void {
  // A real ad server spends on until it has the change, and reports that later still.
  const lags = !before.sandbox && !before.simulated && hasStarted(before);
  for (const old of openLines(before)) {
    const line = sameLine(old, buy)!;
    if (flightOf(old, before).start >= now()) continue;
    noteDue(line, buy, old, before);
    const givesUp = line.package.canceled || line.package.budget < old.package.budget;
    if (!lags || !givesUp || old.spend?.isSettled || isPricedByTime(line)) continue;
    const atMost = Math.max(old.package.budget, old.spend?.atMost ?? 0);
    line.spend = { amount: 0, ...line.spend, atMost };
  }
}

/** Whether the seller drafted the buy's terms. Those of a direct purchase come from no draft. */
export function isQuoted({ accepted }: MediaBuy): boolean {
  return accepted?.parent_proposal_id !== undefined;
}

/** The seller's quote holds for its packages, their targeting, its flight and at most its total. */
export function checkQuote(buy: MediaBuy, before: MediaBuy): void {
  const { accepted, currency } = before;
  if (!accepted || !isQuoted(before)) return;
  const { total_budget: agreed, start_time, end_time } = accepted.commercial_terms;
  const requote = (reason: string) =>
    refuse('REQUOTE_REQUIRED', `${reason} Revise ${accepted.proposal_id} with refine_proposals.`);

  if (buy.lines.length > before.lines.length) requote('The accepted proposal has no such package.');
  if (before.lines.some((old) => targetingOf(old) !== targetingOf(sameLine(old, buy)!)))
    requote('The accepted proposal has other targeting.');
  const { start, end } = buy.flight;
  const startsSooner = start < before.flight.start && start_time !== 'asap' && start < start_time;
  if (startsSooner || (end > before.flight.end && end > end_time))
    requote(`The accepted proposal runs from ${start_time} to ${end_time}.`);

  const rises = (line: Line) => line.package.budget > sameLine(line, before)!.package.budget;
  if (!agreed || !openLines(buy).some(rises)) return;
  const quoted = buy.lines.filter((line) => !buy.unquotedIds?.includes(line.package.package_id));
  const takenBy = (line: Line) =>
    Math.max(line.package.canceled ? 0 : line.package.budget, line.spend?.amount ?? 0);
  const total = sumMoney(quoted.map(takenBy), currency);
  if (total > agreed.amount) {
    const sums = `${moneyText(agreed.amount, currency)}, and with what is spent this comes to ${moneyText(total, currency)}`;
    requote(`The accepted proposal is for ${sums}.`);
  }
  // Money that a running package gave up is free only once the ad server says that it is unspent.
  const mostBy = (line: Line) => Math.max(takenBy(line), line.spend?.atMost ?? 0);
  if (sumMoney(quoted.map(mostBy), currency) <= agreed.amount) return;
  const message =
    'What a running package gives up may have been spent, until its delivery figures reach that moment. Send the cut or cancellation by itself, and the raise once they do.';
  refuse('INVALID_STATE', message);
}

/** As text, so that two can be compared. */
export function targetingOf(line: Line): string {
  return canonicalJson(line.package.targeting_overlay ?? {});
}

/** A guarantee is for its targeting as it was sold. Anything else may be narrowed freely. */
function takesOtherInventory(line: Line, old: Line): boolean {
  const { frequency_cap: _cap, ...is } = line.package.targeting_overlay ?? {};
  const { frequency_cap: _oldCap, ...was } = old.package.targeting_overlay ?? {};
  if (canonicalJson(is) === canonicalJson(was)) return false;
  return isReserved(line) || !isNarrower(is, was);
}

function isNarrower(is: Targeting, was: Targeting): boolean {
  const isWithin = (part: unknown[], whole: unknown[]) => {
    const known = new Set(whole.map((each) => canonicalJson([each])));
    return part.every((each) => known.has(canonicalJson([each])));
  };
  return Object.entries<unknown>({ ...was }).every(([key, old]) => {
    const next: unknown = is[key as keyof Targeting];
    if (!Array.isArray(old) || !Array.isArray(next)) return isDeepStrictEqual(old, next);
    const isExclusion = key.endsWith('_exclude') || key.startsWith('negative_');
    return isExclusion ? isWithin(old, next) : next.length > 0 && isWithin(next, old);
  });
}
