import type { PricingOption, Product } from '../spec/index.js';
import { roundMoney, splitMoney, sumMoney } from '../base/money.js';
import { fitsDuration, floorOf, leastBudgetFor } from '../buys/prices.js';
import type { Plan, Wish } from '../model/proposal.js';

const USUAL_PRODUCTS = 3;
/** With no budget named, each product gets this many times its price: at a CPM, 100,000 impressions. */
const USUAL_UNITS = 100;

/** Takes the best few products at list price, and shares out evenly what their minimums leave. */
export function draftPlan(products: Product[], wish: Wish): Plan | undefined {
  const { productIds, flight, maxBudget = Infinity } = wish;
  const currency = wish.currency ?? products[0]?.pricing_options[0]?.currency;
  if (!currency) return undefined;
  const leastBudget = (pricing: PricingOption) => leastBudgetFor(pricing, flight);
  const priced = products.flatMap((product) => {
    const pricing = bestPrice(product, { ...wish, currency });
    return pricing && (productIds.length === 0 || productIds.includes(product.product_id))
      ? { product, pricing }
      : [];
  });
  const chosen = productIds.length > 0 ? priced : priced.slice(0, USUAL_PRODUCTS);
  const total = (of: (pricing: PricingOption) => number) =>
    sumMoney(
      chosen.map(({ pricing }) => of(pricing)),
      currency,
    );
  const least = () => total(leastBudget);
  const most = Math.min(wish.budget ?? Infinity, maxBudget);
  while (productIds.length === 0 && chosen.length > 1 && least() > most) chosen.pop();
  if (chosen.length === 0) return undefined;

  const usual = total((pricing) => Math.max(leastBudget(pricing), usualBudget(pricing)));
  const dearest = Math.max(...chosen.map(({ pricing }) => cpmOf(pricing) ?? 0));
  // One more impression for each product makes up for rounding down.
  const forImpressions = wish.minImpressions
    ? Math.ceil(((wish.minImpressions + chosen.length) * dearest) / 1000)
    : 0;
  const wanted = Math.min(
    Math.max(wish.budget ?? usual, wish.minBudget ?? 0, forImpressions),
    maxBudget,
  );
  const extras = splitMoney(
    Math.max(0, sumMoney([roundMoney(wanted, currency, 'floor'), -least()], currency)),
    chosen.map(() => 1),
    currency,
  );

  return chosen.map(({ product, pricing }, index) => {
    const budget = sumMoney([leastBudget(pricing), extras[index]!], currency);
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
  { currency, flight, maxCpm = Infinity }: Wish,
): PricingOption | undefined {
  const rank = (each: PricingOption) =>
    each.fixed_price === undefined ? 2 : (cpmOf(each) ?? Infinity) > maxCpm ? 1 : 0;
  return pricing_options
    .filter((each) => each.currency === currency && unitPrice(each) !== undefined)
    .filter((each) => fitsDuration(each, flight))
    .sort((a, b) => rank(a) - rank(b) || leastBudgetFor(a, flight) - leastBudgetFor(b, flight))[0];
}

function unitPrice(pricing: PricingOption): number | undefined {
  return pricing.fixed_price ?? floorOf(pricing);
}

function usualBudget(pricing: PricingOption): number {
  const isWhole = ['flat_rate', 'time', 'cpp'].includes(pricing.pricing_model);
  return unitPrice(pricing)! * (isWhole ? 1 : USUAL_UNITS);
}

function cpmOf(pricing: PricingOption): number | undefined {
  return pricing.pricing_model === 'cpm' ? pricing.fixed_price : undefined;
}

export function impressionsFor(budget: number, pricing: PricingOption): number | undefined {
  const cpm = cpmOf(pricing);
  return cpm ? Math.floor(Number(((budget / cpm) * 1000).toFixed(6))) : undefined;
}
