import { paginate } from 'adcp-codegen/runtime';
import { getProducts, type GetProductsRequest, type Product } from '../spec/index.js';
import { checkFilterSizes, ignoredFilters } from '../catalogue/filter.js';
import { declaresFormatsTwoWays } from '../catalogue/formats.js';
import type { Offer } from '../model/catalogue.js';
import type { Rules } from '../model/rules.js';
import { refinementOutcomes, refineProducts } from '../catalogue/refine.js';
import { problem, refuse, refuseMoreThan, unlessEmpty } from '../base/errors.js';
import { fieldWarnings } from '../requests/fields.js';
import { limits } from '../base/limits.js';

export default getProducts.implement(async (request, context) => {
  const mode = request.buying_mode;
  if (mode !== 'wholesale' && request[mode] === undefined) {
    refuse('INVALID_REQUEST', `This buying_mode needs the ${mode} field.`, mode);
  }
  if (mode !== 'refine' && request.refine) {
    refuse('INVALID_REQUEST', 'Send refine only when buying_mode is refine.', 'refine');
  }
  refuseMoreThan(limits.maxFilterValues, request.refine?.length ?? 0, 'refine');
  checkFilterSizes(request.filters, 'filters');

  const { rules, release } = context.services;
  const search = await release.search?.(request, context);
  const offer = await rules.offerFor(context);
  const matches = await discover(request, offer, rules);
  const found = search ? await search.finish(matches, offer) : matches;
  const { items, pagination } = paginate(request.pagination, found);
  return {
    ...search?.view,
    products: items,
    pagination,
    cache_scope: offer.isPublic ? 'public' : 'account',
    refinement_applied: request.refine && refinementOutcomes(request.refine, found, offer),
    property_list_applied: request.property_list && false,
    catalog_applied: request.catalog && false,
    errors: unlessEmpty([
      ...warnings(request, items, release.productFilters),
      ...(search?.warnings ?? []),
      ...fieldWarnings('get_products', request, context),
    ]),
  };
});

function discover(request: GetProductsRequest, offer: Offer, rules: Rules) {
  const { brief = '', refine } = request;
  const matches = rules.matchProducts(offer, request);
  if (refine) return refineProducts(matches, refine, offer, rules);
  if (request.buying_mode === 'wholesale') return matches;
  return rules.rankProducts(matches, brief, request.preferred_delivery_types);
}

function warnings(request: GetProductsRequest, products: Product[], answered?: readonly string[]) {
  const divergent = products.filter(declaresFormatsTwoWays).map(({ product_id }) => ({
    ...problem('FORMAT_DECLARATION_DIVERGENT', 'format_ids and format_options disagree.'),
    source: 'producer' as const,
    details: { product_id },
  }));
  const ignored = ignoredFilters(request.filters, answered)
    .slice(0, limits.maxFilterValues)
    .map((key) => problem('UNSUPPORTED_FEATURE', 'This filter was not applied.', `filters.${key}`));
  return [...divergent, ...ignored];
}
