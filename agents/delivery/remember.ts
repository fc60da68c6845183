import type { Tables } from 'adcp-codegen/runtime';
import { isSimulated } from '../ad-server/choose.js';
import { dayIn, plus } from '../base/calendar.js';
import { within } from '../base/http-adapter.js';
import { sum, tidy } from '../base/numbers.js';
import { earlier, later, now } from '../base/time.js';
import { isStorableId } from '../db/tables.js';
import type { PackageReport } from '../model/ad-server.js';
import { awaitsFigures, flightOf, type Line, type MediaBuy } from '../model/buy.js';
import type { Seller } from '../model/services.js';
import { tellStaff } from '../staff/tell.js';
import { type Flag, FLAG_TEXT, flagOf } from './flags.js';
import { NO_FIGURES, storedRows } from './known.js';
import { type Asker, asOf, readDelivery, type Reading, timezoneOf } from './read.js';
import { addDays, type Day } from './rows.js';

type Row = Tables['package_delivery'];

const REFRESH_WAIT_MS = 3000;
const MAX_STRAYS = 10;

/** Reads the buys' whole life and stores it. Gives nothing if the ad server fails or is slow. */
export async function refreshDelivery(seller: Asker, buys: MediaBuy[], waitMs = REFRESH_WAIT_MS) {
  const read = (signal: AbortSignal) => readDelivery(seller, buys, { signal });
  const reading = await within(waitMs, seller.signal, read).catch(() => undefined);
  if (reading) await rememberDelivery(seller, buys, reading);
  return reading;
}

/** Stores a reading of one buyer's buys over their whole life, and tells the staff of new flags. */
export async function rememberDelivery(seller: Seller, all: MediaBuy[], reading: Reading) {
  const buys = all.filter((buy) => !isSimulated(buy, seller));
  if (buys.length === 0) return;
  await seller.transaction(async (db) => {
    const ids = buys.map((buy) => buy.id);
    const stored = await storedRows(seller, buys[0]!.callerId, ids);
    const old = new Map(stored.map((row) => [row.package_id, row]));
    // For these it matters that the figures are from after the stop or cut, even if they are the same.
    const stopped = new Set(buys.filter(awaitsFigures).map((buy) => buy.id));
    const rows = [
      ...buys.flatMap((buy) =>
        buy.lines.flatMap((line) => rowOf(line, buy, old, reading, seller) ?? []),
      ),
      ...straysOf(buys, reading),
    ]
      .filter((row) => stopped.has(row.media_buy_id) || isNews(row, old.get(row.package_id)))
      .sort((a, b) => (a.package_id < b.package_id ? -1 : 1));

    for (const row of rows) {
      await db
        .insertInto('package_delivery')
        .values(row)
        .onConflict((conflict) =>
          conflict.columns(['caller_id', 'media_buy_id', 'package_id']).doUpdateSet(row),
        )
        .execute();
      const { media_buy_id, package_id, flag } = row;
      if (!flag || flag === old.get(package_id)?.flag) continue;
      const text = `Package ${package_id} ${FLAG_TEXT[flag as Flag]}.`;
      await tellStaff(seller, {
        key: `delivery/${package_id}`,
        text,
        path: `/buys/${media_buy_id}`,
      });
    }
    const gone = stored.filter(
      (row) => row.flag === 'unknown_package' && !reading.rows.has(row.package_id),
    );
    for (const { caller_id, media_buy_id, package_id } of gone) {
      const key = { caller_id, media_buy_id, package_id };
      await db
        .deleteFrom('package_delivery')
        .where((where) => where.and(key))
        .execute();
    }
  });
}

/** A buyer that polls should not cause a write each time. */
function isNews(row: Row, old: Row | undefined): boolean {
  const keys = ['impressions', 'spend', 'finalized_at', 'flag', 'days'] as const;
  return !old || keys.some((key) => row[key] !== old[key]) || row.as_of > plus(old.as_of, 60_000);
}

function rowOf(
  line: Line,
  buy: MediaBuy,
  stored: Map<string, Row>,
  reading: Reading,
  seller: Seller,
): Row | undefined {
  const { package_id } = line.package;
  const old = stored.get(package_id);
  const given = reading.rows.get(package_id);
  if (given === null) return { ...(old ?? bareRow(buy, package_id)), flag: 'unreadable' };
  const report = reading.of(buy, line);
  // Silence does not undo what the ad server said before.
  if (!report || (!given && old && old.impressions + old.spend > 0)) return undefined;

  const { impressions, spend } = report.totals;
  const figures = { impressions, spend, asOf: asOf(report, line, buy, seller) };
  const { start, end } = flightOf(line, buy);
  const lastDay = dayIn(later(start, earlier(figures.asOf, plus(end, -1))), timezoneOf(line));
  return {
    ...bareRow(buy, package_id),
    impressions,
    spend,
    as_of: figures.asOf,
    finalized_at: report.finalizedAt ?? null,
    flag: flagOf(line, buy, figures) ?? null,
    days: JSON.stringify(daysOf(report, old, lastDay)),
  };
}

/** What the ad server puts on no day goes on the day on which it was first heard of. */
function daysOf({ daily, totals }: PackageReport, old: Row | undefined, date: string): Day[] {
  const before = (old && (JSON.parse(old.days) as Day[] | null)) ?? [];
  const days = [...(daily.length > 0 ? daily : before)];
  let impressions = totals.impressions - sum(days, (day) => day.impressions);
  let spend = tidy(totals.spend - sum(days, (day) => day.spend));

  // What an earlier reading put on a day may have been billed, and must not move to a later month.
  const byDate = new Map(days.map((day) => [day.date, day]));
  for (const was of before) {
    const lost = (key: 'impressions' | 'spend', most: number) =>
      Math.max(0, Math.min(most, tidy(was[key] - (byDate.get(was.date)?.[key] ?? 0))));
    const kept = { impressions: lost('impressions', impressions), spend: lost('spend', spend) };
    if (kept.impressions || kept.spend) days.push({ date: was.date, ...kept });
    impressions -= kept.impressions;
    spend = tidy(spend - kept.spend);
  }
  return addDays(impressions || spend ? [...days, { date, impressions, spend }] : days);
}

/** Rows for packages that were not asked about. Each is put on the buy that it may be meant for. */
function straysOf(buys: MediaBuy[], { rows, asked }: Reading): Row[] {
  const lines = asked.flatMap((buy) =>
    buy.lines.map((line) => ({ buy, id: line.package.package_id })),
  );
  const known = new Set(lines.map(({ id }) => id));
  const suspect = lines.find(({ id }) => !rows.has(id))?.buy ?? asked[0]!;
  const strays = [...rows.keys()].filter((id) => !known.has(id) && isStorableId(id));
  return strays.slice(0, MAX_STRAYS).flatMap((id) => {
    const { id: buyId } = asked.find((each) => id.startsWith(each.id)) ?? suspect;
    const buy = buys.find((each) => each.id === buyId);
    return buy ? { ...bareRow(buy, id), flag: 'unknown_package' } : [];
  });
}

function bareRow(buy: MediaBuy, package_id: string): Row {
  const key = { caller_id: buy.callerId, media_buy_id: buy.id, package_id };
  const nothing = { impressions: 0, spend: 0, days: NO_FIGURES };
  return { ...key, ...nothing, as_of: now(), finalized_at: null, flag: null };
}
