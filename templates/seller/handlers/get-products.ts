import { paginate } from 'adcp-codegen/runtime';
import { getProducts } from '../generated/tools/get-products.js';
import type { Product } from '../generated/types/core/product.js';
import type { GetProductsRequest } from '../generated/types/media-buy/get-products-request.js';
import { filterProducts, ignoredFilters } from '../src/catalogue/filter.js';
import { declaresFormatsTwoWays } from '../src/catalogue/formats.js';
import { hasExpired, type Offer, offerFor } from '../src/catalogue/offer.js';
import { rankProducts } from '../src/catalogue/rank.js';
import { refinementOutcome, refineProducts } from '../src/catalogue/refine.js';
import { problem, refuse, unlessEmpty } from '../src/errors.js';

export default getProducts.implement(async (request, context) => {
  const mode = request.buying_mode;
  if (mode !== 'wholesale' && request[mode] === undefined) {
    refuse('INVALID_REQUEST', `This buying_mode needs the ${mode} field.`, mode);
  }
  if (mode !== 'refine' && request.refine) {
    refuse('INVALID_REQUEST', 'Send refine only when buying_mode is refine.', 'refine');
  }
  const offer = await offerFor(context);
  const { items, pagination } = paginate(request.pagination, discover(request, offer));
  return {
    products: items,
    pagination,
    cache_scope: offer.shelves.length > 1 ? 'account' : 'public',
    refinement_applied: request.refine?.map((each, index) => refinementOutcome(each, index, offer)),
    errors: unlessEmpty(warnings(request, items)),
  };
});

function discover(request: GetProductsRequest, offer: Offer): Product[] {
  const { filters, brief = '', refine, required_policies = [] } = request;
  const isEligible = (product: Product) =>
    !hasExpired(product) &&
    required_policies.every((policy) => product.enforced_policies?.includes(policy));
  const matches =
    offer.shelves
      .map((shelf) => filterProducts(shelf, filters).filter(isEligible))
      .find((shelf) => shelf.length > 0) ?? [];

  if (refine) return refineProducts(matches, refine, offer);
  if (request.buying_mode === 'wholesale') return matches;
  return rankProducts(matches, brief, request.preferred_delivery_types);
}

function warnings(request: GetProductsRequest, products: Product[]) {
  const divergent = products.filter(declaresFormatsTwoWays).map(({ product_id }) => ({
    ...problem('FORMAT_DECLARATION_DIVERGENT', 'format_ids and format_options disagree.'),
    source: 'producer' as const,
    details: { product_id },
  }));
  const ignored = ignoredFilters(request.filters).map((key) =>
    problem('UNSUPPORTED_FEATURE', 'This filter was not applied.', `filters.${key}`),
  );
  return [...divergent, ...ignored];
}
