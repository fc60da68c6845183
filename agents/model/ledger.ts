import { DAY_MS } from '../base/calendar.js';
import { catalogueIdOf } from '../base/ids.js';
import { sumMoney } from '../base/money.js';
import { earlier, later } from '../base/time.js';
import type { Period } from './ad-server.js';
import { flightOf, lengthOf, type Line, type MediaBuy, stopOf } from './buy.js';
import { feeOf } from './fees.js';

/** A booked buy, an order or change that waits for approval, or a finalized proposal. */
export interface Holder {
  kind: 'booked' | 'waiting' | 'proposed';
  /** The id of the buy, the task or the proposal. */
  holder: string;
  expiresAt?: string;
}

/** What one package takes of a product's capacity and of its buyer's credit. */
export interface LedgerEntry extends Holder, Period {
  callerId: string;
  scope: string;
  mediaBuyId: string;
  packageId: string;
  /** The brand's domain. */
  brand: string;
  /** The advertiser's industry without its subdivision, if the buyer gave one. */
  category?: string;
  productId: string;
  dailyImpressions: number;
  owed: number;
  currency: string;
  /** From then on, the ad server's figures may lower `owed`. Absent once they have. */
  settlesFrom?: string;
  simulated: boolean;
}

/** A sandbox account's buys take nothing. */
export function entriesOf(
  buy: MediaBuy,
  holder: Holder = { kind: 'booked', holder: buy.id },
): LedgerEntry[] {
  return (buy.sandbox ? [] : buy.lines).map((line) => {
    const { start, end: planned } = flightOf(line, buy);
    const end = later(start, earlier(planned, stopOf(line, buy)?.canceled_at ?? planned));
    const { isSettled, atMost } = line.spend ?? {};
    return {
      callerId: buy.callerId,
      scope: buy.scope,
      mediaBuyId: buy.id,
      packageId: line.package.package_id,
      brand: buy.brand.domain,
      category: buy.advertiserIndustry?.split('.')[0],
      productId: productIdOf(line),
      start,
      end,
      dailyImpressions: dailyImpressionsOf(line, buy),
      owed: sumMoney([mostSpendOf(line, buy), feeOf(line, buy)], buy.currency),
      currency: buy.currency,
      settlesFrom: isSettled ? undefined : atMost ? earlier(end, buy.updatedAt) : end,
      simulated: buy.simulated ?? false,
      ...holder,
    };
  });
}

export function productIdOf(line: Line): string {
  return catalogueIdOf(line.package.product_id ?? '');
}

/** The package's goal, or else what its budget buys at a price per thousand. */
export function impressionsOf({ package: item, pricing }: Line): number | undefined {
  const price = pricing.fixed_price ?? item.bid_price;
  const isPerThousand = pricing.pricing_model === 'cpm' || pricing.pricing_model === 'vcpm';
  const affordable = isPerThousand && price ? Math.floor((item.budget * 1000) / price) : undefined;
  // A goal of 0 is no goal.
  return item.impressions || affordable;
}

/** What is still due is spread evenly over the rest of the flight. */
export function dailyImpressionsOf(line: Line, buy: MediaBuy): number {
  const { start, end } = flightOf(line, buy);
  const { until = start, impressions: alreadyDue = 0 } = line.due ?? {};
  const days = daysIn({ start: until, end });
  return days > 0 ? Math.max(0, (impressionsOf(line) ?? 0) - alreadyDue) / days : 0;
}

/** A day that ends at 23:59:59 counts as a whole one. */
export function daysIn(period: Period): number {
  const ms = lengthOf(period);
  return Math.min(Math.ceil(ms / 60_000) * 60_000, ms * 1.001) / DAY_MS;
}

/** Until its spend is known, a package that was stopped may have spent all of its budget. */
function mostSpendOf(line: Line, buy: MediaBuy): number {
  const { amount = 0, atMost = 0, isSettled } = line.spend ?? {};
  const stop = stopOf(line, buy);
  const neverRan = stop !== undefined && stop.canceled_at <= flightOf(line, buy).start;
  return isSettled || neverRan ? amount : Math.max(amount, atMost, line.package.budget);
}
