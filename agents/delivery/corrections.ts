import { HOUR_MS, plus } from '../base/calendar.js';
import { sum } from '../base/numbers.js';
import { earlier, later, now } from '../base/time.js';
import type { Period } from '../model/ad-server.js';
import type { MediaBuy } from '../model/buy.js';
import type { News } from './notify.js';
import type { Told } from './periods.js';
import type { Reading } from './read.js';

/** How long after it was due a report is still corrected. */
export const WATCH_MS = 48 * HOUR_MS;

/** Gives nothing if the ad server fails. */
export type Ask = (period: Period) => Promise<Reading | undefined>;

export function toldOf(buy: MediaBuy, { start, end }: Period, reading?: Reading): Told {
  const reports = buy.lines.map((line) => reading?.of(buy, line));
  return {
    start,
    end,
    impressions: sum(reports, (report) => report?.totals.impressions),
    spend: sum(reports, (report) => report?.totals.spend),
    rows: buy.lines.filter((line) => reading?.rows.has(line.package.package_id)).length,
    isDelayed: reports.includes(undefined) || undefined,
  };
}

/**
 * Finds the recent periods whose figures have come or changed. One question about all of them
 * together shows whether any that was reported needs to be asked about again.
 */
export async function findCorrections(buy: MediaBuy, delayMs: number, ask: Ask) {
  const { recent = [] } = buy.reporting!;
  const news: News[] = [];
  if (recent.length === 0) return { news, recent };

  const [{ start }, { end }] = [recent[0]!, recent.at(-1)!];
  // Nothing comes before a buy's first period, so young buys can all ask about the same span.
  const isAll = start <= later(buy.createdAt, buy.flight.start);
  const span = { start: isAll ? earlier(start, plus(end, -WATCH_MS)) : start, end };
  const whole = await ask(span);
  if (!whole) return { news, recent };
  const hasChanged = differs([toldOf(buy, span, whole)], recent);

  const checks = recent.map(async (old) => {
    const reading = hasChanged || old.isDelayed ? await ask(old) : undefined;
    const told = toldOf(buy, old, reading);
    if (!reading) return { told: old };
    if (told.isDelayed) return { told: old.isDelayed ? told : old };
    // An ad server that has lost a row has not said that nothing was delivered.
    if (!old.isDelayed && (told.rows < old.rows || !differs([told], [old]))) return { told: old };
    return { told, reading };
  });
  const checked = await Promise.all(checks);
  for (const { told, reading } of checked)
    if (reading) news.push({ type: 'adjusted', period: told, reading });
  const watchedFrom = plus(now(), -delayMs - WATCH_MS);
  const kept = checked.map(({ told }) => told);
  const first = kept.findIndex((told) => told.isDelayed || told.end > watchedFrom);
  return { news, recent: first < 0 ? [] : kept.slice(first) };
}

function differs(a: Told[], b: Told[]): boolean {
  const gap = (key: 'impressions' | 'spend') =>
    Math.abs(sum(a, (told) => told[key]) - sum(b, (told) => told[key]));
  return gap('impressions') >= 1 || gap('spend') >= 0.0005;
}
