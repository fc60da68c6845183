import type { AdcpContext } from 'adcp-codegen/runtime';
import { refuse } from '../base/errors.js';
import { later, now, toUtc } from '../base/time.js';
import { availabilityOf } from '../ledger/inventory.js';
import type { Period } from '../model/ad-server.js';
import type { Product } from '../spec/index.js';

const DAY_MS = 86_400_000;

interface Dates {
  start_date?: string;
  end_date?: string;
}

/**
 * The products that can still be sold for a search's dates. One that is counted says in `forecast`
 * how much is left, unless it has a forecast for the search's targeting.
 */
export async function availableProducts(
  products: Product[],
  dates: Dates | undefined,
  path: string,
  context: AdcpContext,
): Promise<Product[]> {
  const period = periodOf(dates ?? {}, path);
  // A sandbox account's buys take nothing, and its tests name any dates.
  if (!period || context.account?.sandbox) return products;
  if (period.end <= period.start) return [];
  const availability = await availabilityOf(context, products, period);
  return products.flatMap((product) => {
    const left = availability.get(product.product_id);
    if (left?.slots === 0 || left?.impressions === 0) return [];
    if (!left || (product.is_custom && product.forecast)) return product;
    const { slots, impressions } = left;
    const point = {
      label: slots === undefined ? 'Left for these dates' : `Slots left for these dates: ${slots}`,
      metrics: impressions === undefined ? {} : { impressions: { mid: impressions } },
    };
    const forecast: Product['forecast'] = {
      forecast_range_unit: 'availability',
      method: 'estimate',
      currency: product.pricing_options[0]!.currency,
      points: [point],
    };
    return { ...product, forecast };
  });
}

/** What is still to come of these days, in UTC. A start with no end stands for one day. */
function periodOf({ start_date, end_date }: Dates, path: string): Period | undefined {
  if (start_date && end_date && end_date < start_date) {
    refuse('INVALID_REQUEST', 'end_date is before start_date.', `${path}.end_date`);
  }
  if (!start_date && !end_date) return undefined;
  const start = start_date ? later(toUtc(start_date, `${path}.start_date`), now()) : now();
  const lastMoment = Date.parse(end_date ?? start.slice(0, 10)) + DAY_MS - 1;
  return { start, end: new Date(lastMoment).toISOString() };
}
