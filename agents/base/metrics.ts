import type { DeliveryMetrics } from '../spec/index.js';
import { sum, tidy } from './numbers.js';

type Viewability = NonNullable<DeliveryMetrics['viewability']>;

const COUNTS = [
  'clicks',
  'views',
  'completed_views',
  'conversions',
  'conversion_value',
  'leads',
  'plays',
  'engagements',
  'downloads',
] as const;

/** Those of these metrics that are counted, as they are when nothing has happened. */
export function zeros(names: readonly string[] = []): DeliveryMetrics {
  const counts = COUNTS.filter((name) => names.includes(name)).map((name) => [name, 0] as const);
  const viewability = { measurable_impressions: 0, viewable_impressions: 0 };
  return { ...Object.fromEntries(counts), ...(names.includes('viewability') && { viewability }) };
}

/** Adds up the metrics that can be added. Reach and vendors' scores cannot. */
export function addMetrics(all: DeliveryMetrics[]) {
  const counts: Partial<Record<(typeof COUNTS)[number], number>> = {};
  for (const key of COUNTS) {
    if (all.some((each) => each[key] !== undefined)) counts[key] = sum(all, (each) => each[key]);
  }
  return {
    ...counts,
    impressions: sum(all, (each) => each.impressions),
    spend: sum(all, (each) => each.spend),
    viewability: addViewability(all.flatMap((each) => each.viewability ?? [])),
  };
}

function addViewability(given: Viewability[]): Viewability | undefined {
  const all = given.filter((each) => each.measurable_impressions !== 0);
  if (all.length <= 1) return all[0] ?? given[0];
  const { standard } = all[0]!;
  const measurable = sum(all, (each) => each.measurable_impressions);
  if (measurable === 0 || all.some((each) => each.standard !== standard)) return undefined;

  const viewable = sum(all, (each) => each.viewable_impressions);
  const seconds = sum(
    all,
    (each) => (each.viewed_seconds ?? NaN) * (each.measurable_impressions ?? 0),
  );
  return {
    standard,
    measurable_impressions: measurable,
    viewable_impressions: viewable,
    viewable_rate: Math.min(1, tidy(viewable / measurable)),
    viewed_seconds: Number.isNaN(seconds) ? undefined : tidy(seconds / measurable),
  };
}

/** The totals of one buy. People may see several packages, so it has a reach only if one delivered. */
export function buyTotals(all: DeliveryMetrics[]): DeliveryMetrics & { spend: number } {
  const totals = addMetrics(all);
  const [only, ...others] = all.filter((each) => each.impressions);
  if (only?.reach === undefined || !only.reach_unit || others.length > 0) return totals;
  return { ...totals, reach: only.reach, reach_unit: only.reach_unit, frequency: only.frequency };
}
