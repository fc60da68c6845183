import type { Duration } from '../spec/index.js';
import { DAY_MS, HOUR_MS } from '../base/calendar.js';
import { now } from '../base/time.js';
import { isPricedByTime } from '../delivery/flags.js';
import { flightOf, lengthOf, type Line, type MediaBuy, stopOf } from '../model/buy.js';
import { impressionsOf } from '../model/ledger.js';
import { leastBudgetFor } from './prices.js';

/** A buyer's share of a budget is a round figure, and that of a flight is not. */
export const ROUNDING = 0.001;
const NOTICE_UNIT_MS = { seconds: 1000, minutes: 60_000, hours: HOUR_MS, days: DAY_MS };

/** Remembers what a guarantee was, if its buyer gives up any of it within the notice period. */
export function noteShortNotice(line: Line, buy: MediaBuy, old: Line, before: MediaBuy): void {
  const { cancellation_policy: policy, delivery_type } = line.terms;
  if (!policy || delivery_type !== 'guaranteed') return;
  const [was, is] = [flightOf(old, before), flightOf(line, buy)];
  const at = now();
  const noticeEnd = Date.parse(at) + noticeMs(policy.notice_period);
  if (noticeEnd <= Date.parse(was.start)) return;

  // The days after the notice period may be given up freely, each with its share of the budget.
  const [had, has] = [extentOf(old, before), extentOf(line, buy)];
  const keepsBoundDays =
    is.start <= was.start && Date.parse(is.end) >= Math.min(noticeEnd, Date.parse(was.end));
  const timeShare = has.flightMs / had.flightMs;
  const { impressions: goal } = line.package;
  const share = Math.min(
    isPricedByTime(line) ? 1 : has.budget / had.budget,
    goal && had.impressions ? goal / had.impressions : 1,
  );
  const leastShare = timeShare < 1 ? timeShare - ROUNDING : 1;
  const isFree = was.end <= at || (!stopOf(line, buy) && keepsBoundDays && share >= leastShare);
  const earlier = line.shortNotice;
  if (isFree && !earlier) return;

  // What is given up freely must not add to the fee for an earlier cut.
  const bound = (key: keyof typeof had) => {
    const [whole = 0, from = 0, to = from] = [earlier?.[key], had[key], has[key]];
    return isFree ? whole - Math.max(0, Math.min(whole, from) - to) : Math.max(whole, from);
  };
  line.shortNotice = {
    budget: bound('budget'),
    flightMs: bound('flightMs'),
    impressions: bound('impressions') || undefined,
  };
}

/** All that a package commits to. Budget above a price by time buys nothing, so it is left out. */
function extentOf(line: Line, buy: MediaBuy) {
  const flight = flightOf(line, buy);
  return {
    budget: isPricedByTime(line) ? leastBudgetFor(line.pricing, flight) : line.package.budget,
    flightMs: lengthOf(flight),
    impressions: impressionsOf(line),
  };
}

/** A notice of the whole campaign can never be given. */
function noticeMs({ interval, unit }: Duration): number {
  return unit === 'campaign' ? Infinity : interval * NOTICE_UNIT_MS[unit];
}
