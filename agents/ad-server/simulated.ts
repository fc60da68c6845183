import type { Database, Tables } from 'adcp-codegen/runtime';
import { addDays, DAY_MS, dayIn, startOfDay } from '../base/calendar.js';
import { addMetrics } from '../base/metrics.js';
import { sum, tidy } from '../base/numbers.js';
import { earlier, later, now } from '../base/time.js';
import { prepared } from '../db/prepared.js';
import type {
  AdServer,
  LineItem,
  Order,
  OrderKey,
  PackageReport,
  Period,
} from '../model/ad-server.js';
import { lengthOf } from '../model/buy.js';
import type { FrequencyCap } from '../spec/index.js';

/** A stretch of time in which a package spends evenly. */
interface Run extends Period {
  packageId: string;
  spendPerMs: number;
  cpm: number;
}

/** Delivery that a test asked for. */
export interface Injection extends Omit<PackageReport, 'daily'> {
  at: string;
}

interface Simulation {
  runs: Run[];
  injections: Injection[];
  /** By package. */
  caps?: Record<string, FrequencyCap | undefined>;
  zones?: Record<string, string>;
}

const NOTHING_YET: Simulation = { runs: [], injections: [] };
export const ASSUMED_CPM = 10;
const UNCAPPED_FREQUENCY = 5;

/**
 * Serves no ads. It pretends that each enabled package spends its budget evenly over its flight.
 * Once a test injects delivery into an order, the order reports only what was injected.
 */
export class SimulatedAdServer implements AdServer {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  async putOrder(order: Order): Promise<void> {
    const time = now();
    const { runs, injections } = order.revision > 1 ? await this.#load(order) : NOTHING_YET;
    const zones = order.lineItems.map(
      (item) => [item.package.package_id, item.reportingTimezone] as const,
    );
    const past = runs
      .filter((run) => run.start < time)
      .map((run) => ({ ...run, end: earlier(run.end, time) }));
    const pastOf = byPackage(past);
    const future = order.lineItems.flatMap(
      (item) => nextRun(item, pastOf.get(item.package.package_id) ?? [], time) ?? [],
    );
    const caps = order.lineItems.map(
      ({ package: item }) => [item.package_id, item.targeting_overlay?.frequency_cap] as const,
    );
    await this.#save(order, {
      runs: joined([...past, ...withinCap(future, order.dailyBudgetCap)]),
      injections,
      caps: Object.fromEntries(caps),
      zones: Object.fromEntries(zones),
    });
  }

  async report(orders: OrderKey[], period: Period): Promise<PackageReport[]> {
    const elapsed = { start: period.start, end: earlier(period.end, now()) };
    const reports = [];
    for (const { runs, injections, caps, zones } of await this.#loadAll(orders)) {
      const zoneOf = (packageId: string) => zones?.[packageId] ?? 'UTC';
      const events =
        injections.length > 0
          ? injections.filter(({ at }) => at >= period.start && at <= period.end)
          : runs.flatMap((run) => [...daysOf(run, elapsed, zoneOf(run.packageId))]);
      for (const [packageId, own] of byPackage(events)) {
        reports.push(withReach(summarise(own, zoneOf(packageId)), caps?.[packageId]));
      }
    }
    return reports;
  }

  async inject(order: OrderKey, change: (injections: Injection[]) => Injection[]): Promise<void> {
    const simulation = await this.#load(order);
    await this.#save(order, { ...simulation, injections: change(simulation.injections) });
  }

  async #load(order: OrderKey): Promise<Simulation> {
    return (await this.#loadAll([order]))[0] ?? NOTHING_YET;
  }

  async #loadAll(orders: OrderKey[]): Promise<Simulation[]> {
    const rows = await this.#db
      .selectFrom('simulated_orders')
      .select('body')
      .where('scope', 'in', [...new Set(orders.map((order) => order.scope))])
      .where(
        'media_buy_id',
        'in',
        orders.map((order) => order.mediaBuyId),
      )
      .execute();
    return rows.map((row) => JSON.parse(row.body) as Simulation);
  }

  async #save({ scope, mediaBuyId }: OrderKey, simulation: Simulation): Promise<void> {
    const body = JSON.stringify(simulation);
    await saveRow(this.#db, { scope, media_buy_id: mediaBuyId, body });
  }
}

const saveRow = prepared((db, row: Tables['simulated_orders']) =>
  db
    .insertInto('simulated_orders')
    .values(row)
    .onConflict((conflict) =>
      conflict.columns(['scope', 'media_buy_id']).doUpdateSet({ body: row.body }),
    ),
);

function byPackage<Item extends { packageId: string }>(items: Item[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const group = groups.get(item.packageId) ?? [];
    group.push(item);
    groups.set(item.packageId, group);
  }
  return groups;
}

function nextRun(item: LineItem, past: Run[], time: string): Run | undefined {
  const { package_id: packageId, budget, bid_price } = item.package;
  const flight = { start: later(item.flight.start, time), end: item.flight.end };
  if (!item.isEnabled || flight.start >= flight.end) return undefined;

  const left = Math.max(0, budget - sum(past, (run) => run.spendPerMs * lengthOf(run)));
  const price =
    item.pricing.pricing_model.endsWith('cpm') && (item.pricing.fixed_price ?? bid_price);
  const spendPerMs = Math.min(left / lengthOf(flight), (item.dailyBudgetCap ?? Infinity) / DAY_MS);
  return { ...flight, packageId, spendPerMs, cpm: price || ASSUMED_CPM };
}

/** Slows all runs alike, until together they keep to the order's daily cap. */
function withinCap(runs: Run[], cap = Infinity): Run[] {
  const daily = sum(runs, (run) => run.spendPerMs * DAY_MS);
  return daily <= cap
    ? runs
    : runs.map((run) => ({ ...run, spendPerMs: (run.spendPerMs * cap) / daily }));
}

/** Most changes leave a package's pace as it was. Its runs are then kept as one, and stay few. */
function joined(runs: Run[]): Run[] {
  const lastOf = new Map<string, Run>();
  return runs.filter((run) => {
    const last = lastOf.get(run.packageId);
    const goesOn =
      last?.end === run.start &&
      last.cpm === run.cpm &&
      Math.abs(last.spendPerMs / run.spendPerMs - 1) < 1e-6;
    if (goesOn) last.end = run.end;
    else lastOf.set(run.packageId, run);
    return !goesOn;
  });
}

function* daysOf(run: Run, period: Period, zone: string): Generator<Injection> {
  const end = Date.parse(earlier(run.end, period.end));
  for (let from = Date.parse(later(run.start, period.start)); from < end;) {
    const to = Math.min(end, Date.parse(startOfDay(addDays(dayIn(from, zone), 1), zone)));
    const impressions = Math.floor(tidy((run.spendPerMs * (to - from) * 1000) / run.cpm));
    const spend = tidy((impressions * run.cpm) / 1000);
    const totals = { spend, impressions, clicks: Math.floor(impressions / 500) };
    yield { packageId: run.packageId, at: new Date(from).toISOString(), totals };
    from = to;
  }
}

function summarise(events: Injection[], zone: string): PackageReport {
  const { packageId, measurementWindow, finalizedAt } = events.at(-1)!;
  const days = new Map<string, PackageReport['daily'][number]>();
  for (const { at, totals } of events) {
    const date = dayIn(at, zone);
    const { impressions, spend } = addMetrics([totals, days.get(date) ?? {}]);
    days.set(date, { date, impressions, spend });
  }
  const totals = {
    ...addMetrics(events.map((event) => event.totals)),
    vendor_metric_values: events.at(-1)!.totals.vendor_metric_values,
  };
  return { packageId, totals, daily: [...days.values()], measurementWindow, finalizedAt };
}

/** Under a cap, the same impressions are spread over more people. */
function withReach(report: PackageReport, cap: FrequencyCap | undefined): PackageReport {
  const { impressions } = report.totals;
  if (!cap?.max_impressions || !cap.per || impressions === 0) return report;
  const reach = Math.ceil(impressions / Math.min(cap.max_impressions, UNCAPPED_FREQUENCY));
  const frequency = tidy(impressions / reach);
  return { ...report, totals: { ...report.totals, reach, reach_unit: cap.per, frequency } };
}
