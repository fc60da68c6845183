import { isDeepStrictEqual } from 'node:util';
import type { MeasurementTerms, Product } from '../spec/index.js';
import type { Seller } from '../model/services.js';
import { isStorableId } from '../db/tables.js';
import { refuse, refuseMoreThan } from '../base/errors.js';
import { tidy } from '../base/numbers.js';
import { later, now, toUtc } from '../base/time.js';
import { flightOf, type Line, type MediaBuy } from '../model/buy.js';
import { bytesOf, limits } from '../base/limits.js';
import { leastBudget } from '../catalogue/offer.js';

const CLOCK_SKEW_MS = 5 * 60_000;
const MAX_BUDGET = 1e12;
/** The tightest billing variance that is agreed to, where the product states none. */
const MIN_VARIANCE_PERCENT = 5;

export function startTime(text: string, field = 'start_time'): string {
  if (text === 'asap') return now();
  const start = toUtc(text, field);
  if (Date.parse(start) < Date.now() - CLOCK_SKEW_MS) {
    refuse('INVALID_REQUEST', 'The start is in the past.', field);
  }
  return start;
}

export function checkFlight({ flight }: MediaBuy): void {
  if (flight.end <= later(flight.start, now())) {
    refuse('INVALID_REQUEST', 'The end must be after the start, and in the future.', 'end_time');
  }
}

/** What must hold for a package when it is bought, and after every change to it. */
export function checkLine(
  line: Line,
  buy: MediaBuy,
  path: string,
  { services }: Seller,
  before?: Line,
): void {
  const { rules } = services;
  rules.checkPrice(line, buy, path);
  rules.checkImpressions(line, buy, path);
  rules.checkDates(line, buy, path);
  rules.checkGoals(line, buy, path);
  // Targeting that was sold stays, even if the seller no longer offers it.
  const isKept =
    before && isDeepStrictEqual(before.package.targeting_overlay, line.package.targeting_overlay);
  if (!isKept) rules.checkTargeting(line, services.supported, path);
  checkAssignments(line, path);
}

export function checkDates(line: Line, buy: MediaBuy, path: string): void {
  const { start, end } = flightOf(line, buy);
  const message = `Package ${line.package.package_id} must run within the buy's flight.`;
  if (start < buy.flight.start) refuse('INVALID_REQUEST', message, `${path}start_time`);
  if (end > buy.flight.end || end <= start) refuse('INVALID_REQUEST', message, `${path}end_time`);
}

export function checkPrice(
  { package: { budget, bid_price }, pricing }: Line,
  { currency }: MediaBuy,
  path: string,
) {
  if (pricing.currency !== currency) {
    refuse('INVALID_REQUEST', `Every package must be in ${currency}.`, `${path}pricing_option_id`);
  }
  const minimum = leastBudget(pricing);
  if (budget < minimum) {
    refuseBudget(minimum, currency, `The least budget is ${minimum} ${currency}.`, `${path}budget`);
  }
  if (budget > MAX_BUDGET) {
    refuse('INVALID_REQUEST', `The greatest budget is ${MAX_BUDGET}.`, `${path}budget`);
  }
  const floor = ('floor_price' in pricing && pricing.floor_price) || 0;
  if (pricing.fixed_price === undefined && (!bid_price || bid_price < floor)) {
    const message = `The bid must be above zero and at least ${floor} ${currency}.`;
    refuse('INVALID_REQUEST', message, `${path}bid_price`);
  }
}

export function refuseBudget(
  minimum_budget: number,
  currency: string,
  message: string,
  field: string,
): never {
  refuse('BUDGET_TOO_LOW', message, field, { minimum_budget, currency });
}

/** At a fixed CPM, an impression goal is a promise that the budget has to pay for. */
export function checkImpressions(
  { package: { budget, impressions = 0 }, pricing }: Line,
  _buy: MediaBuy,
  path: string,
) {
  if (pricing.pricing_model !== 'cpm' || !pricing.fixed_price) return;
  const affordable = Math.ceil(tidy((budget / pricing.fixed_price) * 1000));
  if (impressions > affordable) {
    const message = `At this price the budget buys ${affordable} impressions. Raise it, or lower the goal.`;
    refuseBudget(
      tidy((impressions * pricing.fixed_price) / 1000),
      pricing.currency,
      message,
      `${path}impressions`,
    );
  }
}

export function checkGoals(
  { package: { optimization_goals = [] }, terms }: Line,
  _buy: MediaBuy,
  path: string,
): void {
  const metrics = terms.metric_optimization?.supported_metrics ?? [];
  const index = optimization_goals.findIndex(
    (goal) => goal.kind !== 'metric' || !metrics.includes(goal.metric),
  );
  if (index >= 0) {
    const field = `${path}optimization_goals[${index}]`;
    refuse('UNSUPPORTED_FEATURE', 'The product cannot optimise for this goal.', field);
  }
}

function checkAssignments({ package: { creative_assignments = [] } }: Line, path: string): void {
  const field = `${path}creative_assignments`;
  const ids = creative_assignments.map((assignment) => assignment.creative_id);
  refuseMoreThan(limits.maxCreativesPerPackage, ids.length, field);
  if (new Set(ids).size < ids.length || !ids.every(isStorableId)) {
    refuse('INVALID_REQUEST', 'Name each creative once, in 1 to 255 characters.', field);
  }
}

export function checkMeasurement(
  terms: MeasurementTerms | undefined,
  product: Product,
  path: string,
): void {
  const field = `${path}measurement_terms`;
  const { max_variance_percent = Infinity, measurement_window } = terms?.billing_measurement ?? {};
  const tightest =
    product.measurement_terms?.billing_measurement?.max_variance_percent ?? MIN_VARIANCE_PERCENT;
  if (max_variance_percent < tightest) {
    const message = `The variance must be at least ${tightest}%.`;
    refuse('TERMS_REJECTED', message, `${field}.billing_measurement.max_variance_percent`);
  }
  const windows = product.reporting_capabilities.measurement_windows?.map((each) => each.window_id);
  if (measurement_window && windows && !windows.includes(measurement_window)) {
    const message = `The window must be one of ${windows.join(', ')}.`;
    refuse('TERMS_REJECTED', message, `${field}.billing_measurement.measurement_window`);
  }
  const offered = product.measurement_terms?.makegood_policy?.available_remedies;
  const remedies = terms?.makegood_policy?.available_remedies ?? [];
  if (offered && remedies.some((remedy) => !offered.includes(remedy))) {
    const message = `The remedies on offer are ${offered.join(', ')}.`;
    refuse('TERMS_REJECTED', message, `${field}.makegood_policy.available_remedies`);
  }
}

/** A buy that is already larger may still change, as long as it does not grow. */
export function checkSize(buy: MediaBuy, bytesBefore = 0): void {
  if (bytesOf(buy) <= Math.max(limits.maxBuyBytes, bytesBefore)) return;
  refuse(
    'INVALID_REQUEST',
    `A buy holds at most ${limits.maxBuyBytes} bytes. Split it.`,
    'packages',
  );
}
