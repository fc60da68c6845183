import type { GetProductsRequest, PricingOption, Product } from '../spec/index.js';
import { matchProducts as matchShared } from '../catalogue/offer.js';
import type { Offer } from '../model/catalogue.js';

export const productFilters = ['format_kinds', 'format_option_refs', 'pricing_structures'];

export function matchProducts(offer: Offer, request: GetProductsRequest): Product[] {
  const {
    format_kinds: kinds,
    format_option_refs: refs,
    pricing_structures: structures,
  } = request.filters ?? {};
  const matches = matchShared(offer, request);
  if (!kinds && !refs && !structures) return matches;

  return matches.flatMap((product) => {
    const options = product.format_options ?? [];
    const hasKind = !kinds || options.some((each) => kinds.includes(each.format_kind));
    const hasOption =
      !refs ||
      options.some((each) =>
        refs.some(
          (ref) =>
            ref.format_option_id === each.format_option_id &&
            ref.publisher_domain === each.publisher_domain,
        ),
      );
    const pricing_options = product.pricing_options.filter(
      (each) => structures?.includes(structureOf(each)) ?? true,
    );
    if (!hasKind || !hasOption || pricing_options.length === 0) return [];
    return pricing_options.length < product.pricing_options.length
      ? { ...product, pricing_options }
      : product;
  });
}

function structureOf(option: PricingOption) {
  if (option.pricing_model === 'revenue_share') return 'contingent';
  return option.fixed_price === undefined ? 'auction' : 'fixed';
}
