import { paginate } from 'adcp-codegen/runtime';
import { getProducts, type GetProductsRequest, type Product } from '../spec/index.js';
import { checkFilters, ignoredFilters } from '../catalogue/filter.js';
import { declaresFormatsTwoWays } from '../catalogue/formats.js';
import type { Offer } from '../model/catalogue.js';
import type { Rules } from '../model/rules.js';
import { refineProducts } from '../catalogue/refine.js';
import { problem, refuse, refuseMoreThan, unlessEmpty } from '../base/errors.js';
import { availableProducts } from '../discovery/availability.js';
import { readSearch } from '../discovery/search.js';
import { limits } from '../base/limits.js';
import { proposalFields } from '../proposals/in-search.js';

export default getProducts.implement(async (request, context) => {
  const mode = request.buying_mode;
  if (mode !== 'wholesale' && request[mode] === undefined) {
    refuse('INVALID_REQUEST', `This buying_mode needs the ${mode} field.`, mode);
  }
  if (mode !== 'refine' && request.refine) {
    refuse('INVALID_REQUEST', 'Send refine only when buying_mode is refine.', 'refine');
  }
  refuseMoreThan(limits.maxFilterValues, request.refine?.length ?? 0, 'refine');
  checkFilters(request.filters, 'filters');

  const { rules } = context.services;
  const search = await readSearch(request, context);
  const offer = await rules.offerFor(context);
  const matches = await discover(request, offer, rules);
  const bound = await search.finish(matches, offer);
  const found = await availableProducts(bound, request.filters, 'filters', context);
  const { items, pagination } = paginate(request.pagination, found);
  return {
    ...search.view,
    pagination,
    cache_scope: offer.isPublic ? 'public' : 'account',
    ...(await proposalFields(request, { offer, found, page: items }, context)),
    property_list_applied: request.property_list && false,
    catalog_applied: request.catalog && false,
    errors: unlessEmpty([...warnings(request, items), ...(search.warnings ?? [])]),
  };
});

function discover(request: GetProductsRequest, offer: Offer, rules: Rules) {
  const { brief = '', refine } = request;
  const matches = rules.matchProducts(offer, request);
  if (refine) return refineProducts(matches, refine, offer, rules);
  if (request.buying_mode === 'wholesale') return matches;
  return rules.rankProducts(matches, brief, request.preferred_delivery_types);
}

function warnings(request: GetProductsRequest, products: Product[]) {
  const divergent = products.filter(declaresFormatsTwoWays).map(({ product_id }) => ({
    ...problem('FORMAT_DECLARATION_DIVERGENT', 'format_ids and format_options disagree.'),
    source: 'producer' as const,
    details: { product_id },
  }));
  const ignored = ignoredFilters(request.filters)
    .slice(0, limits.maxFilterValues)
    .map((key) => problem('UNSUPPORTED_FEATURE', 'This filter was not applied.', `filters.${key}`));
  return [...divergent, ...ignored];
}
