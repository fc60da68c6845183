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
}

/**
 * A package gets nothing while it is paused or has no creative, so afterwards it takes more of each
 * day. Returns whether any now does.
 */
export function noteIdleTime(buy: MediaBuy): boolean {
  const time = buy.updatedAt;
  let catchesUp = false;
  for (const line of openLines(buy)) {
    if (!isEnabled(line, buy)) {
      line.idle ??= { since: time, impressions: dueUntil(time, line, buy) };
    } else if (line.idle) {
      const { since, impressions } = line.idle;
      delete line.idle;
      const missed = { start: later(since, flightOf(line, buy).start), end: time };
      if (lengthOf(missed) <= GRACE_MS) continue;
      line.due = { until: time, impressions };
      catchesUp = true;
    }
  }
  return catchesUp;
}

function dueUntil(end: string, line: Line, buy: MediaBuy): number {
  const { until: start = flightOf(line, buy).start, impressions = 0 } = line.due ?? {};
  const since = dailyImpressionsOf(line, buy) * Math.max(0, daysIn({ start, end }));
  return Math.min(impressions + since, impressionsOf(line) ?? 0);
}
