import { type Caller, canonicalJson } from 'adcp-codegen/runtime/internal';
import type { PricingOption, Product, TimeOption } from '../spec/index.js';
import { DAY_MS, HOUR_MS } from '../base/calendar.js';
import { refuse } from '../base/errors.js';
import { digitsOf, isPayable, MAX_AMOUNT, moneyText, roundMoney } from '../base/money.js';
import { findPricing, hasExpired, leastBudget } from '../catalogue/offer.js';
import type { Account } from '../model/account.js';
import type { Period } from '../model/ad-server.js';
import { flightOf, lengthOf, type Line, type MediaBuy } from '../model/buy.js';
import type { Offer } from '../model/catalogue.js';
import { productIdOf } from '../model/ledger.js';
import type { Seller } from '../model/services.js';

type TimeTerms = TimeOption['parameters'];

const UNIT_MS = { hour: HOUR_MS, day: DAY_MS, week: 7 * DAY_MS };

export function checkAmount(amount: number, currency: string, field: string): void {
  if (isPayable(amount, currency)) return;
  const message =
    amount <= MAX_AMOUNT
      ? `An amount of ${currency} has ${digitsOf(currency)} decimals at most.`
      : `The greatest amount is ${MAX_AMOUNT}.`;
  refuse('INVALID_REQUEST', message, field);
}

export function refuseBudget(
  minimum_budget: number,
  currency: string,
  message: string,
  field: string,
): never {
  refuse('BUDGET_TOO_LOW', message, field, { minimum_budget, currency });
}

export function checkPrice(line: Line, buy: MediaBuy, path: string): void {
  const { pricing, package: item } = line;
  const { currency } = buy;
  if (pricing.currency !== currency) {
    refuse('INVALID_REQUEST', `Every package must be in ${currency}.`, `${path}pricing_option_id`);
  }
  const { bid_price: bid = 0 } = item;
  const floor = floorOf(pricing) ?? 0;
  if (pricing.fixed_price === undefined && (!bid || bid < floor || bid > MAX_AMOUNT)) {
    const message = `The bid must be above zero, from ${floor} to ${MAX_AMOUNT} ${currency}.`;
    refuse('INVALID_REQUEST', message, `${path}bid_price`);
  }

  const flight = flightOf(line, buy);
  if (pricing.pricing_model === 'time' && !fitsDuration(pricing, flight)) {
    const { min_duration = 1, max_duration, time_unit } = pricing.parameters;
    const range = max_duration ? `${min_duration} to ${max_duration}` : `${min_duration} or more`;
    const message = `This price is for ${range} ${time_unit}s, and the package runs for ${unitsIn(flight, pricing.parameters)}.`;
    refuse('INVALID_REQUEST', message, item.end_time ? `${path}end_time` : 'end_time');
  }
  const least = leastBudgetFor(pricing, flight, bid);
  if (item.budget < least) {
    const message = `The least budget is ${moneyText(least, currency)}.`;
    refuseBudget(least, currency, message, `${path}budget`);
  }
}

/** At a fixed price per thousand, an impression goal is a promise that the budget has to pay for. */
export function checkImpressions(
  { package: { budget, impressions = 0 }, pricing }: Line,
  _buy: MediaBuy,
  path: string,
): void {
  const { pricing_model: model, fixed_price: price, currency } = pricing;
  const field = `${path}impressions`;
  if (impressions > MAX_AMOUNT)
    refuse('INVALID_REQUEST', `The greatest goal is ${MAX_AMOUNT}.`, field);
  if ((model !== 'cpm' && model !== 'vcpm') || !price) return;
  // A goal that was rounded up to a whole impression still passes.
  if (roundMoney(((impressions - 1) * price) / 1000, currency, 'floor') < budget) return;
  const message = `At this price the budget buys ${Math.round((budget * 1000) / price)} impressions. Raise it, or lower the goal.`;
  refuseBudget(
    roundMoney((impressions * price) / 1000, currency, 'ceil'),
    currency,
    message,
    field,
  );
}

/** The product's minimum, or what a price that does not go by delivery comes to. */
export function leastBudgetFor(pricing: PricingOption, flight: Period, bid?: number): number {
  const price = pricing.fixed_price ?? bid ?? floorOf(pricing) ?? 0;
  const least = Math.max(leastBudget(pricing), price * unitsOwed(pricing, flight));
  return roundMoney(least, pricing.currency, 'ceil');
}

function unitsOwed(pricing: PricingOption, flight: Period): number {
  if (pricing.pricing_model === 'time') return unitsIn(flight, pricing.parameters);
  if (pricing.pricing_model === 'cpp') return pricing.parameters.min_points ?? 0;
  return pricing.pricing_model === 'flat_rate' ? 1 : 0;
}

export function fitsDuration(pricing: PricingOption, flight: Period): boolean {
  if (pricing.pricing_model !== 'time') return true;
  const { min_duration = 1, max_duration = Infinity } = pricing.parameters;
  const units = unitsIn(flight, pricing.parameters);
  return units >= min_duration && units <= max_duration;
}

/** A unit that is begun counts in full. The hour that a clock change adds to a flight does not. */
function unitsIn(flight: Period, { time_unit: unit }: TimeTerms): number {
  const graceMs = unit === 'hour' ? 60_000 : HOUR_MS + 60_000;
  if (unit !== 'month') return Math.max(1, Math.ceil((lengthOf(flight) - graceMs) / UNIT_MS[unit]));

  const days = lengthOf(flight) / DAY_MS;
  const whole = Math.round(days / (365.25 / 12));
  return Math.max(1, days <= longestMonths(whole, flight) + graceMs / DAY_MS ? whole : whole + 1);
}

/** How many days that many calendar months have, from the flight's start in any time zone. */
function longestMonths(count: number, { start }: Period): number {
  const lengths = [-14, 14].map((hours) => {
    const local = new Date(Date.parse(start) + hours * HOUR_MS);
    const [year, month] = [local.getUTCFullYear(), local.getUTCMonth()];
    return Date.UTC(year, month + count) - Date.UTC(year, month);
  });
  return Math.max(...lengths) / DAY_MS;
}

export function floorOf(pricing: PricingOption): number | undefined {
  return 'floor_price' in pricing ? pricing.floor_price : undefined;
}

/** Whether two prices charge the same for the same thing. */
export function isSameRate(one: PricingOption, other: PricingOption | undefined): boolean {
  const rateOf = (pricing: PricingOption) =>
    canonicalJson([
      pricing.pricing_model,
      pricing.currency,
      pricing.fixed_price ?? null,
      ('parameters' in pricing && pricing.parameters) || null,
      ('commission_rate' in pricing && pricing.commission_rate) || null,
    ]);
  return other !== undefined && rateOf(one) === rateOf(other);
}

/** What is on sale to an account today. */
export function offerTo(account: Account, seller: Seller & { caller?: Caller }): Promise<Offer> {
  const { db, services, transaction, caller = { id: account.callerId } } = seller;
  return services.rules.offerFor({ account, caller, db, services, transaction });
}

/** A package's product, unless it is no longer on sale. */
export function productToday(line: Line, offer: Offer): Product | undefined {
  const product = offer.findProduct(productIdOf(line));
  return product && !hasExpired(product) ? product : undefined;
}

export function priceToday(line: Line, offer: Offer): PricingOption | undefined {
  const product = productToday(line, offer);
  return product && findPricing(product, line.pricing.pricing_option_id);
}

/** A package keeps its price for what was sold. More of it is sold only while that price holds. */
export function checkOffer(line: Line, offer: Offer, path: string): void {
  const { package_id, bid_price: bid = 0 } = line.package;
  const productId = productIdOf(line);
  const field = path ? path.slice(0, -1) : undefined;
  const today =
    offer.agreedPrice?.(productId, line.pricing.pricing_option_id) ?? priceToday(line, offer);
  if (!today) {
    const message = `${productId} is no longer on sale at this price, so package ${package_id} cannot be given more.`;
    refuse('PRODUCT_UNAVAILABLE', message, field);
  }
  const floor = today.fixed_price === undefined ? (floorOf(today) ?? 0) : 0;
  if (isSameRate(line.pricing, today) && bid >= floor) return;
  const message = `The price of ${productId} is now ${today.fixed_price ?? `at least ${floor}`} ${today.currency} (${today.pricing_model}). Package ${package_id} keeps its old one for what was sold. Buy more as a new package.`;
  refuse('REQUOTE_REQUIRED', message, field);
}
