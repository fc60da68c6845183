import { isDeepStrictEqual } from 'node:util';
import type { MeasurementTerms, Product } from '../spec/index.js';
import type { Seller } from '../model/services.js';
import { isStorableId } from '../db/tables.js';
import { refuse, refuseMoreThan } from '../base/errors.js';
import type { Faults } from '../base/faults.js';
import { moneyText } from '../base/money.js';
import { later, now, toUtc } from '../base/time.js';
import type { BookedPackage, Period } from '../model/ad-server.js';
import { flightOf, type Line, type MediaBuy, sameLine } from '../model/buy.js';
import { bytesOf, limits } from '../base/limits.js';
import { checkAmount, refuseBudget } from './prices.js';
import { hasStarted } from './status.js';

const CLOCK_SKEW_MS = 5 * 60_000;
/** The tightest billing variance that is agreed to, where the product states none. */
const MIN_VARIANCE_PERCENT = 5;

export function startTime(text: string, field = 'start_time'): string {
  if (text === 'asap') return now();
  const start = toUtc(text, field);
  if (Date.parse(start) < Date.parse(now()) - CLOCK_SKEW_MS) {
    refuse('INVALID_REQUEST', 'The start is in the past.', field);
  }
  return start;
}

export function checkFlight({ flight }: MediaBuy): void {
  if (flight.end <= later(flight.start, now())) {
    refuse('INVALID_REQUEST', 'The end must be after the start, and in the future.', 'end_time');
  }
}

/** A package, its buy, its place in the request and, in a change, the buy as it was. */
interface Placed {
  line: Line;
  buy: MediaBuy;
  path: string;
  before?: MediaBuy;
}

/**
 * What must hold for a package when it is bought, and for each part of it that changes. What was
 * sold stays, even if the seller would no longer sell it, so such a package can still be paused.
 */
export function checkLine(placed: Placed, { services }: Seller, faults: Faults): void {
  const { line, buy, path, before } = placed;
  const { rules } = services;
  const old = sameLine(line, before);
  const changes = (...keys: (keyof BookedPackage)[]) =>
    !old || keys.some((key) => !isDeepStrictEqual(old.package[key], line.package[key]));
  const moves = !old || !isDeepStrictEqual(flightOf(old, before!), flightOf(line, buy));
  const check = (isDue: boolean, work: () => void) => isDue && faults.check(work);

  check(changes('budget'), () => checkAmount(line.package.budget, buy.currency, `${path}budget`));
  check(moves || changes('budget', 'bid_price'), () => rules.checkPrice(line, buy, path));
  check(changes('budget', 'impressions'), () => rules.checkImpressions(line, buy, path));
  check(moves || !isDeepStrictEqual(before?.flight, buy.flight), () =>
    rules.checkDates(line, buy, path),
  );
  check(changes('optimization_goals'), () => rules.checkGoals(line, buy, path));
  check(changes('targeting_overlay'), () => rules.checkTargeting(line, services.supported, path));
  check(changes('creative_assignments'), () => checkAssignments(line, path));
  if (!old) return;
  check(moves, () => checkNewDates(flightOf(old, before!), placed));
  check(line.package.budget < old.package.budget, () => checkNotSpent(placed));
}

/** The past cannot be rewritten. */
function checkNewDates(was: Period, { line, buy, path }: Placed): void {
  const is = flightOf(line, buy);
  if (is.start !== was.start) {
    if (hasStarted(buy) && was.start <= now())
      refuse('INVALID_STATE', 'The package has already started.', `${path}start_time`);
    startTime(is.start, `${path}start_time`);
  }
  if (is.end !== was.end && is.end <= now())
    refuse('INVALID_REQUEST', 'The end is in the past.', `${path}end_time`);
}

function checkNotSpent({ line, buy: { currency }, path }: Placed): void {
  const spent = line.spend?.amount ?? 0;
  if (line.package.budget >= spent) return;
  const message = `The package has spent ${moneyText(spent, currency)}.`;
  refuseBudget(spent, currency, message, `${path}budget`);
}

export function checkDates(line: Line, buy: MediaBuy, path: string): void {
  if (!line.package.start_time && !line.package.end_time) return;
  const { start, end } = flightOf(line, buy);
  const message = `Package ${line.package.package_id} must run within the buy's flight.`;
  if (start < buy.flight.start) refuse('INVALID_REQUEST', message, `${path}start_time`);
  if (end > buy.flight.end || end <= start) refuse('INVALID_REQUEST', message, `${path}end_time`);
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
