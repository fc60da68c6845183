import type { PlannedDelivery } from '../spec/index.js';
import { unlessEmpty } from '../base/errors.js';
import { type Line, type MediaBuy, openLines, totalBudget } from '../model/buy.js';

/** The widest that the buy may deliver: a bound is stated only if every package keeps to it. */
export function plannedDelivery(buy: MediaBuy) {
  const lines = openLines(buy);
  const unionOf = <Item>(listOf: (line: Line) => Item[] | undefined) =>
    lines.every(listOf)
      ? unlessEmpty([...new Set(lines.flatMap((line) => listOf(line)!))])
      : undefined;
  const countries = unionOf((line) => line.package.targeting_overlay?.geo_countries);
  const regions = unionOf((line) => line.package.targeting_overlay?.geo_regions);
  return {
    geo: countries || regions ? { countries, regions } : undefined,
    channels: unionOf((line) => line.channels),
    start_time: buy.flight.start,
    end_time: buy.flight.end,
    frequency_cap:
      lines.length === 1 ? lines[0]!.package.targeting_overlay?.frequency_cap : undefined,
    total_budget: totalBudget(buy),
    currency: buy.currency,
  } satisfies PlannedDelivery;
}
