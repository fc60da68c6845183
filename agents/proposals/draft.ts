import type { PricingOption, Product } from '../spec/index.js';
import { sum, tidy } from '../base/numbers.js';
import { leastBudget } from '../catalogue/offer.js';
import { split } from '../lifecycle/budgets.js';
import type { Plan, Wish } from '../model/proposal.js';

const USUAL_PRODUCTS = 3;
/** With no budget named, each product gets this many times its price: at a CPM, 100,000 impressions. */
const USUAL_UNITS = 100;

/** Takes the best few products at list price, and shares out evenly what their minimums leave. */
export function draftPlan(products: Product[], wish: Wish): Plan | undefined {
  const { productIds, maxBudget = Infinity } = wish;
  const currency = wish.currency ?? products[0]?.pricing_options[0]?.currency;
  const priced = products.flatMap((product) => {
    const pricing = bestPrice(product, { ...wish, currency });
    return pricing && (productIds.length === 0 || productIds.includes(product.product_id))
      ? { product, pricing }
      : [];
  });
  const chosen = productIds.length > 0 ? priced : priced.slice(0, USUAL_PRODUCTS);
  const least = () => sum(chosen, ({ pricing }) => leastBudget(pricing));
  const most = Math.min(wish.budget ?? Infinity, maxBudget);
  while (productIds.length === 0 && chosen.length > 1 && least() > most) chosen.pop();
  if (chosen.length === 0) return undefined;

  const usual = sum(chosen, ({ pricing }) => usualBudget(pricing));
  const dearest = Math.max(...chosen.map(({ pricing }) => cpmOf(pricing) ?? 0));
  // One more impression for each product makes up for rounding down.
  const forImpressions = wish.minImpressions
    ? Math.ceil(((wish.minImpressions + chosen.length) * dearest) / 1000)
    : 0;
  const wanted = Math.min(
    Math.max(wish.budget ?? usual, wish.minBudget ?? 0, forImpressions),
    maxBudget,
  );
  const extras = split(
    Math.max(0, wanted - least()),
    chosen.map(() => 1),
  );

  return chosen.map(({ product, pricing }, index) => {
    const budget = tidy(leastBudget(pricing) + extras[index]!);
    const promisesVolume = product.delivery_type === 'guaranteed' || wish.minImpressions;
    return {
      product,
      pricing,
      budget,
      impressions: promisesVolume ? impressionsFor(budget, pricing) : undefined,
    };
  });
}

/** A fixed price before an auction, since it makes the plan firm, and then the lowest minimum. */
function bestPrice(
  { pricing_options }: Product,
  { currency, maxCpm = Infinity }: Wish,
): PricingOption | undefined {
  const rank = (each: PricingOption) =>
    each.fixed_price === undefined ? 2 : (cpmOf(each) ?? Infinity) > maxCpm ? 1 : 0;
  return pricing_options
    .filter((each) => each.currency === currency && unitPrice(each) !== undefined)
    .sort((a, b) => rank(a) - rank(b) || leastBudget(a) - leastBudget(b))[0];
}

function unitPrice(pricing: PricingOption): number | undefined {
  return pricing.fixed_price ?? ('floor_price' in pricing ? pricing.floor_price : undefined);
}

function usualBudget(pricing: PricingOption): number {
  const isWhole = ['flat_rate', 'time', 'cpp'].includes(pricing.pricing_model);
  return Math.max(leastBudget(pricing), unitPrice(pricing)! * (isWhole ? 1 : USUAL_UNITS));
}

function cpmOf(pricing: PricingOption): number | undefined {
  return pricing.pricing_model === 'cpm' ? pricing.fixed_price : undefined;
}

export function impressionsFor(budget: number, pricing: PricingOption): number | undefined {
  const cpm = cpmOf(pricing);
  return cpm ? Math.floor(tidy((budget / cpm) * 1000)) : undefined;
}
