import { HOUR_MS } from '../base/calendar.js';
import { later, now } from '../base/time.js';
import {
  flightOf,
  isEnabled,
  lengthOf,
  type Line,
  type MediaBuy,
  openLines,
} from '../model/buy.js';
import { dailyImpressionsOf, daysIn, impressionsOf } from '../model/ledger.js';
import { ROUNDING } from './short-notice.js';

/* What a package that has begun is still due, which it must get in the time that it has left. */

/** A shorter delay is not counted, so that a moment's pause cannot cost a package its place. */
export const GRACE_MS = HOUR_MS;

/** For a package whose goal or flight changes. */
export function noteDue(line: Line, buy: MediaBuy, old: Line, before: MediaBuy): void {
  const [was, is] = [flightOf(old, before), flightOf(line, buy)];
  if (is.start !== was.start) delete line.due;
  const isSame = is.end === was.end && impressionsOf(line) === impressionsOf(old);
  if (is.start !== was.start || isSame) return;
  const until = now();
  line.due = { until, impressions: dueUntil(until, old, before) };
  // To take more, a package must also have room for what it has missed. A cut needs none.
  const takesMore =
    (impressionsOf(line) ?? 0) > (impressionsOf(old) ?? 0) ||
    dailyImpressionsOf(line, buy) > dailyImpressionsOf(old, before) * (1 + ROUNDING);
  if (takesMore) catchUp(line, buy, until);
}

/**
 * A package gets nothing while it is paused or has no creative, so afterwards it takes more of each
 * day. If any now does, this returns the buy as it was without that.
 */
export function noteIdleTime(buy: MediaBuy): MediaBuy | undefined {
  const time = buy.updatedAt;
  const withoutCatchUp = { ...buy, lines: buy.lines.map((line) => ({ ...line })) };
  let catchesUp = false;
  for (const line of openLines(buy)) {
    if (isEnabled(line, buy)) {
      if (catchUp(line, buy, time)) catchesUp = true;
      delete line.idle;
    } else line.idle ??= { since: time, impressions: dueUntil(time, line, buy) };
  }
  return catchesUp ? withoutCatchUp : undefined;
}

/** Makes what the package has missed due from then on. Returns whether it has missed any. */
function catchUp(line: Line, buy: MediaBuy, until: string): boolean {
  if (!line.idle) return false;
  const missed = { start: later(line.idle.since, flightOf(line, buy).start), end: until };
  if (lengthOf(missed) <= GRACE_MS) return false;
  line.due = { until, impressions: line.idle.impressions };
  return true;
}

function dueUntil(end: string, line: Line, buy: MediaBuy): number {
  const { until: start = flightOf(line, buy).start, impressions = 0 } = line.due ?? {};
  const since = dailyImpressionsOf(line, buy) * Math.max(0, daysIn({ start, end }));
  return Math.min(impressions + since, impressionsOf(line) ?? 0);
}
