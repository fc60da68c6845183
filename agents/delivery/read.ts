import { isSimulated, liveAdServer } from '../ad-server/choose.js';
import { SimulatedAdServer } from '../ad-server/simulated.js';
import { readServing, type Taken } from '../ad-server/taken.js';
import { HOUR_MS, plus } from '../base/calendar.js';
import { earlier, later, now } from '../base/time.js';
import type { PackageReport, Period } from '../model/ad-server.js';
import { flightOf, hasApprovedCreative, type Line, type MediaBuy } from '../model/buy.js';
import type { Seller } from '../model/services.js';
import { readRows } from './rows.js';

/** How long past its product's delay a package that was left out counts as late, and not as idle. */
const LATE_MS = 6 * HOUR_MS;

export type Asker = Seller & { signal: AbortSignal };

/** The product's promised delay. The simulator has none. */
export function delayMs(line: Line, buy: MediaBuy, seller: Seller): number {
  return isSimulated(buy, seller) ? 0 : (line.reporting?.expected_delay_minutes ?? 0) * 60_000;
}

export function timezoneOf(line: Line): string {
  return line.reporting?.timezone ?? 'UTC';
}

export function lifetimeOf(buys: MediaBuy[]): Period {
  const end = now();
  return { start: buys.map((buy) => buy.createdAt).reduce(earlier, end), end };
}

interface Question {
  signal: AbortSignal;
  /** Default: the buys' whole life. */
  period?: Period;
  /**
   * A package that may have served and is left out is unknown for some hours: after the end of its
   * serving where the whole period is wanted, and after its start where the figures so far will do.
   */
  lateFrom?: keyof Period;
}

/** What the ad servers said of some buys, for one period. */
export interface Reading {
  /** Absent while the figures are not known. */
  of(buy: MediaBuy, line: Line): PackageReport | undefined;
  asked: MediaBuy[];
  /** A real ad server's rows, by package, as `readRows` gives them. */
  rows: Map<string, PackageReport | null>;
}

/** Asks each ad server once for all of its buys, and throws if one fails. */
export async function readDelivery(
  seller: Seller,
  buys: MediaBuy[],
  { signal, period = lifetimeOf(buys), lateFrom = 'start' }: Question,
): Promise<Reading> {
  const simulated = buys.filter((buy) => isSimulated(buy, seller));
  const real = buys.filter((buy) => !isSimulated(buy, seller));
  const madeUp = await simulatedReports(seller, simulated, period);
  let taken = new Map<string, Taken>();
  let rows: Reading['rows'] = new Map();
  if (real.length > 0) {
    const ids = real.map((buy) => buy.id);
    taken = await readServing(seller.db, ids);
    const orders = real.map((buy) => ({ ...keyOf(buy), ids: taken.get(buy.id)!.ids }));
    rows = readRows(await liveAdServer(seller).report(orders, period, { signal }));
  }

  const time = now();
  function isLate(buy: MediaBuy, line: Line): boolean {
    const { serving } = taken.get(buy.id)!;
    const span = serving
      ? serving[line.package.package_id]
      : !buy.paused && hasApprovedCreative(line) && flightOf(line, buy);
    if (!span) return false;
    const start = later(span.start, period.start);
    const end = earlier(earlier(span.end, period.end), time);
    const waitMs = delayMs(line, buy, seller) + LATE_MS;
    return start < end && time < plus({ start, end }[lateFrom], waitMs);
  }
  return {
    rows,
    asked: real,
    of(buy, line) {
      const packageId = line.package.package_id;
      const nothing = { packageId, totals: { impressions: 0, spend: 0 }, daily: [] };
      if (!taken.has(buy.id)) return madeUp.get(packageId) ?? nothing;
      if (rows.has(packageId)) return rows.get(packageId) ?? undefined;
      return isLate(buy, line) ? undefined : nothing;
    },
  };
}

/** The simulator is a table, so this may be called in a transaction. */
export async function simulatedReports({ db }: Seller, buys: MediaBuy[], period: Period) {
  const simulator = new SimulatedAdServer(db);
  const reports = buys.length > 0 ? await simulator.report(buys.map(keyOf), period) : [];
  return new Map(reports.map((report) => [report.packageId, report]));
}

/** The moment up to which the figures count: the ad server's word, or else the product's delay. */
export function asOf(report: PackageReport, line: Line, buy: MediaBuy, seller: Seller): string {
  const time = now();
  return earlier(time, report.asOf ?? plus(time, -delayMs(line, buy, seller)));
}

function keyOf({ scope, id }: MediaBuy) {
  return { scope, mediaBuyId: id };
}
