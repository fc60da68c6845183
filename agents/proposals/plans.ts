import { isDeepStrictEqual } from 'node:util';
import type { CommercialTerms, Product, ProductFilters } from '../spec/index.js';
import { DAY_MS } from '../base/calendar.js';
import { refuse, refuseMoreThan } from '../base/errors.js';
import { catalogueIdOf } from '../base/ids.js';
import { limits } from '../base/limits.js';
import { earlier, later, now, toUtc } from '../base/time.js';
import { productsMeeting } from '../discovery/criteria.js';
import type { Commitment, Plan, Wish, Revision } from '../model/proposal.js';
import { configurationOf, patched } from '../targeting/configured.js';
import { amountIn } from './budget.js';
import { type Desk, packageFor, pricesOf, startOf } from './quote.js';

const USUAL_FLIGHT_MS = 30 * DAY_MS;

export type Constraints = NonNullable<Revision['constraints']>;
type MoneyFilters = Pick<ProductFilters, 'budget_range' | 'pricing_currencies'>;
type Flight = Pick<CommercialTerms, 'start_time' | 'end_time'>;

/** The products that a plan may draw on, best first. `productIds` takes the place of the criteria's. */
export async function candidatesFor(
  { negotiation, offer, call }: Desk,
  productIds?: string[],
): Promise<Product[]> {
  const { rules } = call.services;
  const { brief, criteria } = negotiation;
  const { targeting } = await rules.readBrief(brief);
  const products = await productsMeeting(
    { ...criteria, product_ids: productIds ?? criteria.product_ids },
    offer,
    call,
    targeting,
  );
  return rules.rankProducts(products, brief);
}

/** All products of a plan get its targeting, so none can be included under an id with another. */
export async function checkIncluded(
  { product_changes = {} }: Revision,
  { negotiation, call }: Desk,
): Promise<void> {
  const inBrief = await call.services.rules.readBrief(negotiation.brief);
  const targeting = patched(inBrief.targeting, negotiation.criteria.targeting_overlay);
  for (const [id, action] of Object.entries(product_changes)) {
    const own = action === 'include' && configurationOf(id, 'product_changes')?.targeting;
    if (!own || isDeepStrictEqual(patched(targeting, own), targeting)) continue;
    refuse(
      'INVALID_REQUEST',
      `${catalogueIdOf(id)} is bound to other targeting than the proposal. Set it in criteria.targeting_overlay.`,
    );
  }
}

/** The money that a buyer has in mind, by its words and filters, or else by the total `before`. */
export async function moneyWished(
  text: string,
  { budget_range: range, pricing_currencies }: MoneyFilters = {},
  { account, call }: Desk,
  before?: CommercialTerms['total_budget'],
) {
  const { budget: stated } = await call.services.rules.readBrief(text);
  const currency =
    account.currency ?? (range ?? before)?.currency ?? stated?.currency ?? pricing_currencies?.[0];
  const budget = amountIn(currency, stated) ?? range?.max ?? amountIn(currency, before);
  return { budget, minBudget: range?.min, maxBudget: range?.max, currency };
}

export async function planFrom(
  products: Product[],
  wish: Omit<Wish, 'flight'>,
  { call, negotiation }: Desk,
  dates = flightFor(undefined, negotiation.criteria.offer_filters),
): Promise<Plan | undefined> {
  const productIds = products
    .map((each) => each.product_id)
    .filter((id) => wish.productIds.includes(catalogueIdOf(id)));
  if (wish.productIds.length > 0 && productIds.length === 0) return undefined;
  const start = startOf(dates) === 'asap' ? now() : dates.start_time;
  const flight = { start, end: dates.end_time };
  const plan = await call.services.rules.draftPlan(products, { ...wish, productIds, flight });
  refuseMoreThan(limits.maxProposedProducts, plan?.length ?? 0, 'products');
  return plan?.length ? plan : undefined;
}

export function orderFor(plan: Plan, { start_time, end_time }: Flight): Commitment {
  return {
    prices: pricesOf(plan),
    order: { start_time, end_time, packages: plan.map(packageFor) },
  };
}

/** Dates in the filters set the flight, with the last day included. Constraints then stretch it. */
export function flightFor(
  old: Flight | undefined,
  dates: { start_date?: string; end_date?: string } = {},
  bounds: Partial<NonNullable<Constraints['flight']>> = {},
): Flight {
  const { start_no_later_than: latestStart, end_no_earlier_than: earliestEnd } = bounds;
  let start = dates.start_date
    ? toUtc(dates.start_date, 'start_date')
    : (old?.start_time ?? 'asap');
  if (dates.start_date && start < now()) start = 'asap';
  if (latestStart)
    start =
      start === 'asap'
        ? now()
        : earlier(start, later(now(), toUtc(latestStart, 'start_no_later_than')));

  const after = (time: string, ms: number) =>
    toUtc(new Date(Date.parse(time) + ms).toISOString(), 'end_date');
  const usualEnd = old?.end_time ?? after(start === 'asap' ? now() : start, USUAL_FLIGHT_MS);
  const end = dates.end_date ? after(toUtc(dates.end_date, 'end_date'), DAY_MS - 1000) : usualEnd;
  return {
    start_time: start,
    end_time: earliestEnd ? later(end, toUtc(earliestEnd, 'end_no_earlier_than')) : end,
  };
}
