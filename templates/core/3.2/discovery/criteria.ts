import type { Product } from '../../types/core/product.js';
import type { Targeting } from '../../types/core/targeting.js';
import type { GetProductsRequest } from '../../types/media-buy/get-products-request.js';
import type { ProductDiscoveryCriteria } from '../../types/media-buy/product-discovery-criteria.js';
import { refuse, refuseMoreThan } from '../base/errors.js';
import { catalogueIdOf } from '../base/ids.js';
import { limits } from '../base/limits.js';
import { checkFilterSizes, ignoredFilters } from '../catalogue/filter.js';
import type { Offer } from '../model/catalogue.js';
import type { Seller } from '../model/services.js';
import { checkFields } from '../requests/fields.js';
import { configurationOf } from '../targeting/configured.js';
import { configureProducts } from './configure.js';
import { productFilters } from './filters.js';
import { searchTargeting, supporting } from './search.js';

/** Inventory is not counted, so every product can serve any flight. */
const FLIGHT_FILTERS = ['start_date', 'end_date'];

/** Criteria are binding, and these replies have no place for a warning. */
export function checkCriteria(
  criteria: ProductDiscoveryCriteria,
  seller: Seller,
  path = 'criteria',
): void {
  checkFields('criteria', criteria, seller, path);
  checkFilterSizes(criteria.offer_filters, `${path}.offer_filters`);
  refuseMoreThan(limits.maxFilterValues, criteria.product_ids?.length ?? 0, `${path}.product_ids`);
  const [key] = ignoredFilters(criteria.offer_filters, [...productFilters, ...FLIGHT_FILTERS]);
  if (key)
    refuse(
      'UNSUPPORTED_FEATURE',
      'This seller cannot apply this filter.',
      `${path}.offer_filters.${key}`,
    );
}

/** The products that meet checked criteria, bound to their targeting. */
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

  const configured = ids?.find((id) => id !== catalogueIdOf(id));
  const overlay =
    criteria.targeting_overlay ??
    (configured ? configurationOf(configured, 'criteria.product_ids')?.targeting : undefined);
  const targeting = searchTargeting(overlay, inBrief);
  return targeting ? configureProducts(able, targeting, { offer, mayNarrow: false }, seller) : able;
}
