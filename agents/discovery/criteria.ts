import { isDeepStrictEqual } from 'node:util';
import type {
  GetProductsRequest,
  Product,
  ProductDiscoveryCriteria,
  Targeting,
} from '../spec/index.js';
import { refuse, refuseMoreThan } from '../base/errors.js';
import { catalogueIdOf } from '../base/ids.js';
import { limits } from '../base/limits.js';
import { checkFilters, FLIGHT_FILTERS, ignoredFilters } from '../catalogue/filter.js';
import type { Offer } from '../model/catalogue.js';
import type { Seller } from '../model/services.js';
import { configurationOf, patched } from '../targeting/configured.js';
import { configureProducts } from './configure.js';
import { searchTargeting, supporting } from './search.js';

/** Criteria are binding, and these replies have no place for a warning. */
export function checkCriteria(
  criteria: ProductDiscoveryCriteria,
  _seller?: Seller,
  path = 'criteria',
): void {
  checkFilters(criteria.offer_filters, `${path}.offer_filters`);
  refuseMoreThan(limits.maxFilterValues, criteria.product_ids?.length ?? 0, `${path}.product_ids`);
  const [key] = ignoredFilters(criteria.offer_filters);
  if (key)
    refuse(
      'UNSUPPORTED_FEATURE',
      'This seller cannot apply this filter.',
      `${path}.offer_filters.${key}`,
    );
}

/** The same criteria with the catalogue's ids, and what a search's ids carry as their targeting. */
export function withExplicitTargeting(
  criteria: ProductDiscoveryCriteria,
  path = 'criteria',
): ProductDiscoveryCriteria {
  const { product_ids: ids, targeting_overlay: overlay } = criteria;
  if (!ids) return criteria;
  const field = `${path}.product_ids`;
  const [targeting, ...others] = ids.map((id) =>
    patched(configurationOf(id, field)?.targeting, overlay),
  );
  if (others.some((each) => !isDeepStrictEqual(each, targeting)))
    refuse(
      'INVALID_REQUEST',
      'These products are bound to different targeting. Ask for them apart.',
      field,
    );
  return {
    ...criteria,
    product_ids: [...new Set(ids.map(catalogueIdOf))],
    ...(targeting && { targeting_overlay: targeting }),
  } as ProductDiscoveryCriteria;
}

/** Whether the criteria can rule out a product, other than by its targeting. */
export function selectsProducts(criteria: ProductDiscoveryCriteria): boolean {
  const { product_ids, policy_ids, required_overlay_support, offer_filters = {} } = criteria;
  return (
    (product_ids ?? policy_ids ?? required_overlay_support) !== undefined ||
    Object.keys(offer_filters).some((key) => !FLIGHT_FILTERS.includes(key))
  );
}

/** The products that meet checked criteria with explicit targeting, bound to it. */
export async function productsMeeting(
  criteria: ProductDiscoveryCriteria,
  offer: Offer,
  seller: Seller,
  inBrief?: Targeting,
): Promise<Product[]> {
  const { rules, supported } = seller.services;
  const { product_ids: ids, offer_filters: filters, policy_ids: required_policies } = criteria;
  const named =
    ids && [...new Set(ids.map(catalogueIdOf))].flatMap((id) => offer.findProduct(id) ?? []);
  const request = { buying_mode: 'wholesale', filters, required_policies } as GetProductsRequest;
  const matches = rules.matchProducts(named ? { ...offer, products: named } : offer, request);
  const able = supporting(matches, criteria.required_overlay_support, supported);

  const targeting = searchTargeting(criteria.targeting_overlay, inBrief);
  return targeting ? configureProducts(able, targeting, { offer, mayNarrow: false }, seller) : able;
}
