import { paginate } from 'adcp-codegen/runtime';
import { listProducts, type CanonicalProduct } from '../spec/index.js';
import { availableProducts } from '../discovery/availability.js';
import { canonicalProduct } from '../discovery/canonical.js';
import { checkCriteria, productsMeeting, withExplicitTargeting } from '../discovery/criteria.js';
import { versionsOf } from '../discovery/feed.js';

const DEFAULT_PAGE_SIZE = 25;

export default listProducts.implement(async (request, context) => {
  const { criteria = {}, fields, cursor, max_results = DEFAULT_PAGE_SIZE } = request;
  checkCriteria(criteria);
  const offer = await context.services.rules.offerFor(context);
  const feed = {
    ...versionsOf(offer),
    cache_scope: offer.isPublic ? ('public' as const) : ('account' as const),
  };

  // The version is that of the whole feed. It says nothing of a selection, a page or a forecast.
  const isWholeFeed =
    Object.keys(criteria).length === 0 && !cursor && !fields?.includes('forecast');
  const isKnown =
    request.if_feed_version === feed.feed_version &&
    (request.if_pricing_version ?? feed.pricing_version) === feed.pricing_version;
  if (isKnown && isWholeFeed) return { outcome: 'unchanged', ...feed };

  const meeting = await productsMeeting(withExplicitTargeting(criteria), offer, context);
  const path = 'criteria.offer_filters';
  const found = await availableProducts(meeting, criteria.offer_filters, path, context);
  const { items, pagination } = paginate({ cursor, max_results }, found);
  const products = items
    .map(canonicalProduct)
    .map((product) => (fields ? projected(product, fields) : product));
  return { outcome: 'listed', products, next_cursor: pagination.cursor, ...feed };
});

function projected(product: CanonicalProduct, fields: readonly string[]): CanonicalProduct {
  const { product_id, name, expires_at } = product;
  const wanted = Object.entries(product).filter(([key]) => fields.includes(key));
  return { ...Object.fromEntries(wanted), product_id, name, expires_at };
}
