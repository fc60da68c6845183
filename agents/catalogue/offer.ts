import type { GetProductsRequest, PricingOption, Product } from '../spec/index.js';
import type { Offer } from '../model/catalogue.js';
import type { Visit } from '../model/rules.js';
import { filterProducts, minimumSpend } from './filter.js';

export async function offerFor(visit: Visit): Promise<Offer> {
  const { catalogue, rules } = visit.services;
  // The catalogue may be reloaded while the prices are worked out.
  const { products: listed, formats } = catalogue;
  const products = await rules.priceProducts(listed, visit);
  let byId: Map<string, Product> | undefined;
  return {
    products,
    formats,
    isPublic: products === listed,
    findProduct: (id) =>
      (byId ??= new Map(products.map((each) => [each.product_id, each]))).get(id),
  };
}

export function matchProducts(
  offer: Offer,
  { filters, required_policies = [] }: GetProductsRequest,
): Product[] {
  return filterProducts(offer.products, filters).filter(
    (product) =>
      !hasExpired(product) &&
      required_policies.every((policy) => product.enforced_policies?.includes(policy)),
  );
}

export function findPricing({ pricing_options }: Product, id: string): PricingOption | undefined {
  return pricing_options.find((option) => option.pricing_option_id === id);
}

export function hasExpired({ expires_at }: Product): boolean {
  return expires_at !== undefined && Date.parse(expires_at) < Date.now();
}

/** The least that a package at this price may cost. */
export function leastBudget(pricing: PricingOption): number {
  const flatFee = pricing.pricing_model === 'flat_rate' ? pricing.fixed_price : undefined;
  return Math.max(minimumSpend(pricing), flatFee ?? 0, 0.01);
}
