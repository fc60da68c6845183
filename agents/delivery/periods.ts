import { addDays, addMonths, dayIn, HOUR_MS, plus, startOfDay } from '../base/calendar.js';
import { earlier, later } from '../base/time.js';
import type { Period } from '../model/ad-server.js';
import type { MediaBuy, Reporting } from '../model/buy.js';
import type { Seller } from '../model/services.js';
import { delayMs, timezoneOf } from './read.js';

/** A period that the buyer has heard of, with what was known of it then. */
export interface Told extends Period {
  impressions: number;
  spend: number;
  /** How many packages the ad server had a row for. */
  rows: number;
  /** The buyer has only been told that it is late. */
  isDelayed?: boolean;
}

declare module '../model/buy.js' {
  interface Reporting {
    /** A real buy's latest periods, whose figures may yet arrive or change. */
    recent?: Told[];
    /** The start of the last period, if the buyer was told that the final report is late. */
    lateFinal?: string;
  }
}

export interface NextReport {
  period: Period;
  isFinal: boolean;
  /** When its figures can be expected. */
  dueAt: string;
}

/** When the buy stopped or will end, as the buyer sees it. */
export function endOf(buy: MediaBuy): string {
  const isStopped = buy.status === 'canceled' || buy.status === 'rejected';
  return isStopped ? (buy.cancellation?.canceled_at ?? buy.updatedAt) : buy.flight.end;
}

export function longestDelayMs(buy: MediaBuy, seller: Seller): number {
  return Math.max(0, ...buy.lines.map((line) => delayMs(line, buy, seller)));
}

/** The period that is to be reported next, for a buy that delivers until `lastMoment`. */
export function nextReport(
  buy: MediaBuy,
  seller: Seller,
  lastMoment = endOf(buy),
): NextReport | undefined {
  const { reporting } = buy;
  if (!reporting || reporting.isFinished) return undefined;
  const zone = sharedTimezone([buy]) ?? 'UTC';
  const firstMoment = earlier(later(buy.createdAt, buy.flight.start), lastMoment);
  const start = reporting.reportedUntil ?? boundary(firstMoment, reporting.frequency, zone, 0);
  const end = later(start, earlier(boundary(start, reporting.frequency, zone, 1), lastMoment));
  const dueAt = plus(end, longestDelayMs(buy, seller));
  return { period: { start, end }, isFinal: end >= lastMoment, dueAt };
}

/** The reporting time zone of all these buys' packages, if they have the same. */
export function sharedTimezone(buys: MediaBuy[]): string | undefined {
  const [zone = 'UTC', other] = new Set(buys.flatMap((buy) => buy.lines.map(timezoneOf)));
  return other === undefined ? zone : undefined;
}

/** The start of the hour, day or month that holds `time`, or of the one `ahead` of it. */
function boundary(time: string, frequency: Reporting['frequency'], zone: string, ahead: number) {
  if (frequency === 'hourly') return plus(`${time.slice(0, 13)}:00Z`, ahead * HOUR_MS);
  const add = frequency === 'daily' ? addDays : addMonths;
  return startOfDay(add(dayIn(time, zone), ahead), zone);
}

/*
 * A job gives these the time at which it began. What it found out is no newer than that, so a look
 * that fell due while it ran must not be skipped.
 */

/** The next of a series of times, each four times as long after `since` as the one before. */
export function nextLook(since: string, firstMs: number, after: string): string {
  const ageMs = Date.parse(after) - Date.parse(since);
  let waitMs = firstMs;
  while (waitMs <= ageMs) waitMs *= 4;
  return plus(since, waitMs);
}

/** The next multiple of this length. Jobs that wait for the same one can share a call. */
export function nextTick(lengthMs: number, after: string): string {
  return new Date((Math.floor(Date.parse(after) / lengthMs) + 1) * lengthMs).toISOString();
}
