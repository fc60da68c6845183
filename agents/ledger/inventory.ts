import type { Product } from '../spec/index.js';
import { refuse } from '../base/errors.js';
import { catalogueIdOf } from '../base/ids.js';
import { earlier, later, now } from '../base/time.js';
import { capacityOf } from '../catalogue/inventory.js';
import type { Period } from '../model/ad-server.js';
import type { Capacity, Catalogue } from '../model/catalogue.js';
import { daysIn, type LedgerEntry } from '../model/ledger.js';
import { groupsOf, type Load, peakOf, stretchesOf } from './load.js';
import { entriesFor, type LedgerReader } from './store.js';

type Counted = Pick<Product, 'product_id' | 'exclusivity'>;

/** Rates are fractions, and their sums carry a little noise. */
const NOISE = 0.001;
const END_OF_TIME = '9999-12-31T23:59:59.999Z';
const MAX_FREE_PERIODS = 3;

/** For each counted product, the most that a package could still get for the whole period. */
export async function availabilityOf(
  seller: LedgerReader & { services: { catalogue: Catalogue } },
  products: readonly Counted[],
  period: Period,
): Promise<Map<string, Partial<Load>>> {
  const { catalogue } = seller.services;
  const counted = products.filter((product) => capacityOf(catalogue, product));
  const productIds = counted.map((product) => catalogueIdOf(product.product_id));
  const entries = await entriesFor(seller, { productIds, period });
  const groups = groupsOf(entries, (entry) => entry.productId);
  const byProduct = new Map(groups.map((group) => [group[0]!.productId, group]));
  return new Map(
    counted.map((product, index) => [
      product.product_id,
      leftOf(capacityOf(catalogue, product)!, byProduct.get(productIds[index]!) ?? [], period),
    ]),
  );
}

/** One product's entries as they are to be, and the holders whose entries they replace. */
export interface Demand {
  capacity: Capacity;
  /** Whether it takes only one advertiser of each industry at a time. */
  isByCategory: boolean;
  entries: LedgerEntry[];
  replaces: string[];
}

/**
 * Throws if the entries would take the product past its capacity. What is past it already may
 * stay so, as long as it does not grow.
 */
export async function checkCapacity(
  seller: LedgerReader,
  { capacity, isByCategory, entries, replaces }: Demand,
): Promise<void> {
  const { productId, callerId } = entries[0]!;
  const future = { start: now(), end: END_OF_TIME };
  const starts = entries.map((entry) => entry.start).sort();
  const ends = entries.map((entry) => entry.end).sort();
  const period = { start: later(future.start, starts[0]!), end: ends.at(-1)! };
  const isReplaced = (entry: LedgerEntry) =>
    entry.callerId === callerId && replaces.includes(entry.holder);

  const before = await entriesFor(seller, { productIds: [productId], period });
  if (isByCategory) checkCategory(entries, before);
  const after = [...before.filter((entry) => !isReplaced(entry)), ...entries];
  // A hold is no right to more than there is: orders may have waited since before it was counted.
  const over =
    oversold(capacity, period, before, after) ??
    oversold(capacity, period, before.filter(isBooked), after.filter(isBooked));
  if (!over) return;

  const wanted = entries.findLast(({ start, end }) => start <= over.start && over.start < end)!;
  const rest = await entriesFor(seller, { productIds: [productId], period: future });
  const others = [...rest.filter((entry) => !isReplaced(entry)), ...entries].filter(
    (entry) => entry.packageId !== wanted.packageId,
  );
  refuseSoldOut(capacity, { ...wanted, start: later(wanted.start, future.start) }, others);
}

/** A package keeps the days that it has booked, even beside a rival. */
function checkCategory(entries: LedgerEntry[], taken: LedgerEntry[]): void {
  for (const { productId: product_id, packageId, brand, category, start, end } of entries) {
    const had = taken.find((each) => isBooked(each) && each.packageId === packageId);
    const rival = taken.find((other) => {
      const from = later(later(start, other.start), now());
      const until = earlier(end, other.end);
      const isNew = from < until && !(had && had.start <= from && until <= had.end);
      const isAlike = !category || !other.category || category === other.category;
      return isNew && isAlike && other.brand !== brand;
    });
    if (!rival) continue;
    const message = `${product_id} takes one advertiser of each industry, and one that may be of yours has it from ${rival.start} to ${rival.end}.`;
    refuse('PRODUCT_UNAVAILABLE', message, undefined, { product_id });
  }
}

function isBooked(entry: LedgerEntry): boolean {
  return entry.kind === 'booked';
}

function oversold(capacity: Capacity, period: Period, before: LedgerEntry[], after: LedgerEntry[]) {
  const { slots = Infinity, impressions_per_day: impressions = Infinity } = capacity;
  return stretchesOf(period, before, after).find(
    ({ loads: [was, is] }) =>
      is!.slots > Math.max(slots, was!.slots) ||
      is!.impressions > Math.max(impressions, was!.impressions) + NOISE,
  );
}

function leftOf(capacity: Capacity, entries: LedgerEntry[], period: Period): Partial<Load> {
  const { slots, impressions_per_day: daily } = capacity;
  const peak = peakOf(period, entries);
  const left = (most: number, taken: number, times = 1) =>
    Math.max(0, Math.floor((most - taken + NOISE / 2) * times));
  return {
    slots: slots && left(slots, peak.slots),
    impressions: daily && left(daily, peak.impressions, daysIn(period)),
  };
}

function refuseSoldOut(capacity: Capacity, wanted: LedgerEntry, others: LedgerEntry[]): never {
  const { productId: product_id, start, end } = wanted;
  const left = leftOf(capacity, others, wanted);
  if (left.slots !== 0 && left.impressions !== undefined) {
    const message = `${product_id} has ${left.impressions} impressions left from ${start} to ${end}. Lower the goal and budget, or choose other dates.`;
    refuse('PRODUCT_UNAVAILABLE', message, undefined, {
      product_id,
      available_impressions: left.impressions,
    });
  }

  const free: Period[] = [];
  for (const stretch of stretchesOf({ start, end: END_OF_TIME }, others)) {
    if (stretch.loads[0]!.slots >= capacity.slots!) continue;
    if (free.at(-1)?.end === stretch.start) free.at(-1)!.end = stretch.end;
    else free.push({ start: stretch.start, end: stretch.end });
  }
  const free_periods = free.slice(0, MAX_FREE_PERIODS).map((each) => ({
    start_time: each.start,
    end_time: each.end === END_OF_TIME ? undefined : each.end,
  }));
  const when = free_periods.map(
    ({ start_time, end_time }) => `from ${start_time} ${end_time ? `to ${end_time}` : 'on'}`,
  );
  const advice = when.length > 0 ? ` It is free ${when.join(', and ')}.` : '';
  const message = `${product_id} has no slot for all of ${start} to ${end}.${advice}`;
  refuse('PRODUCT_UNAVAILABLE', message, undefined, { product_id, free_periods });
}
