import { isRecord } from 'adcp-codegen/runtime/internal';
import { declaredMetrics } from '../base/declared.js';
import { addMetrics } from '../base/metrics.js';
import { tidy } from '../base/numbers.js';
import { earlier, later } from '../base/time.js';
import type { PackageReport } from '../model/ad-server.js';
import { isDeliveryMetrics } from '../spec/index.js';

export type Day = PackageReport['daily'][number];

/** One report for each package in an ad server's answer, or `null` if a row of it is faulty. */
export function readRows(answer: unknown): Map<string, PackageReport | null> {
  if (!Array.isArray(answer)) throw new Error("The ad server's report is not a list.");
  const reports = new Map<string, PackageReport | null>();
  for (const [index, value] of answer.entries()) {
    const row = withoutNulls(value);
    const { packageId } = row;
    if (typeof packageId !== 'string')
      throw new Error(`Item ${index} of the ad server's report has no packageId.`);
    const [old, next] = [reports.get(packageId), readRow(packageId, row)];
    reports.set(packageId, old === undefined ? next : old && next && addRows(old, next));
  }
  return reports;
}

function readRow(packageId: string, row: Record<string, unknown>): PackageReport | null {
  const { daily = [], measurementWindow = '' } = row;
  const totals = withoutNulls(row.totals);
  const [finalizedAt, asOf] = [timeIn(row.finalizedAt), timeIn(row.asOf)];
  if (!isDeliveryMetrics(totals) || !hasFigures(totals)) return null;
  if (!Array.isArray(daily) || !daily.every(isDay)) return null;
  if (finalizedAt === null || asOf === null || typeof measurementWindow !== 'string') return null;
  return {
    packageId,
    totals: { ...declaredMetrics(totals), impressions: totals.impressions, spend: totals.spend },
    daily: addDays(daily),
    measurementWindow: measurementWindow || undefined,
    finalizedAt,
    asOf,
  };
}

/** An ad server may split a package into several line items, or give a row for each creative. */
function addRows(a: PackageReport, b: PackageReport): PackageReport {
  return {
    packageId: a.packageId,
    totals: addMetrics([a.totals, b.totals]),
    daily: addDays([...a.daily, ...b.daily]),
    measurementWindow:
      a.measurementWindow === b.measurementWindow ? a.measurementWindow : undefined,
    finalizedAt: a.finalizedAt && b.finalizedAt && later(a.finalizedAt, b.finalizedAt),
    asOf: a.asOf && b.asOf && earlier(a.asOf, b.asOf),
  };
}

/** One entry for each date, in order. */
export function addDays(days: Day[]): Day[] {
  const byDate = new Map<string, Day>();
  for (const { date, impressions, spend } of days) {
    const old = byDate.get(date) ?? { impressions: 0, spend: 0 };
    byDate.set(date, {
      date,
      impressions: old.impressions + impressions,
      spend: tidy(old.spend + spend),
    });
  }
  return [...byDate.values()].sort((a, b) => (a.date < b.date ? -1 : 1));
}

function hasFigures<Value extends { impressions?: unknown; spend?: unknown }>(
  value: Value,
): value is Value & { impressions: number; spend: number } {
  return [value.impressions, value.spend].every((each) => Number.isFinite(each) && +each! >= 0);
}

function isDay(value: unknown): value is Day {
  if (!isRecord(value) || typeof value.date !== 'string') return false;
  return timeIn(value.date)?.slice(0, 10) === value.date && hasFigures(value);
}

/** `null` if it is given and is no time. */
function timeIn(value: unknown): string | undefined | null {
  if (value === undefined) return undefined;
  const ms = typeof value === 'string' && /^\d{4}-/.test(value) ? Date.parse(value) : NaN;
  return Number.isNaN(ms) ? null : new Date(ms).toISOString();
}

/** Many languages write an absent value as null. */
function withoutNulls(value: unknown): Record<string, unknown> {
  const entries = isRecord(value) ? Object.entries(value) : [];
  return Object.fromEntries(entries.filter(([, each]) => each !== null && each !== undefined));
}
