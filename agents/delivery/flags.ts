import { DAY_MS } from '../base/calendar.js';
import { toMinor } from '../base/money.js';
import { flightOf, type Line, type MediaBuy } from '../model/buy.js';

/** Each follows "Package X". */
export const FLAG_TEXT = {
  overspent: 'has spent more than its budget',
  under_delivering: 'is guaranteed, and is far behind its pace',
  unknown_package: "is in the ad server's report, but not in the buy",
  unreadable: "has a row in the ad server's report that cannot be read",
};

export type Flag = keyof typeof FLAG_TEXT;

/** Of its even pace: what a guarantee must have delivered, while it runs and once it is over. */
const LEAST_SHARE = { running: 0.5, over: 0.9 };

export interface Figures {
  impressions: number;
  spend: number;
  /** The moment up to which they count. */
  asOf: string;
}

/** How much of the package's flight had passed at this time, from 0 to 1. */
export function expectedShare(line: Line, buy: MediaBuy, time: string): number {
  const { start, end } = flightOf(line, buy);
  const share = (Date.parse(time) - Date.parse(start)) / (Date.parse(end) - Date.parse(start));
  return Math.min(1, Math.max(0, share || 0));
}

/** Whether the price is for the time booked, whatever is delivered in it. */
export function isPricedByTime({ pricing }: Line): boolean {
  return ['flat_rate', 'time'].includes(pricing.pricing_model) && pricing.fixed_price !== undefined;
}

export function flagOf(line: Line, buy: MediaBuy, known: Figures): Flag | undefined {
  const { budget, impressions: goal, paused, canceled } = line.package;
  if (toMinor(known.spend, buy.currency) > toMinor(budget, buy.currency)) return 'overspent';

  const isGuaranteed = line.terms.delivery_type === 'guaranteed' || line.needsApproval;
  const isStopped = paused || canceled || buy.paused || buy.cancellation || buy.rejectionReason;
  const expected = expectedShare(line, buy, known.asOf);
  // The first hours of a flight say little.
  const runMs = Date.parse(known.asOf) - Date.parse(flightOf(line, buy).start);
  if (!isGuaranteed || isStopped || (expected < 0.25 && runMs < DAY_MS)) return undefined;

  const byMoney = isPricedByTime(line) ? Math.sign(known.impressions) : known.spend / budget;
  const delivered = goal ? known.impressions / goal : byMoney;
  const least = expected * LEAST_SHARE[expected < 1 ? 'running' : 'over'];
  return delivered < least ? 'under_delivering' : undefined;
}
