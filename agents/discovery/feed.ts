import type { Product } from '../spec/index.js';
import { refuse } from '../base/errors.js';
import { digest } from '../base/ids.js';
import { hasExpired } from '../catalogue/offer.js';
import type { Offer } from '../model/catalogue.js';

const versions = new WeakMap<Product[], { feed: string; pricing: string; expiring: Product[] }>();

/** The feed's version covers its prices too, so a buyer that checks only that one is safe. */
export function versionsOf({ products }: Offer) {
  const known = versions.get(products) ?? {
    feed: digest(products),
    pricing: digest(products.map((each) => [each.product_id, each.pricing_options])),
    expiring: products.filter((each) => each.expires_at),
  };
  if (Object.isFrozen(products)) versions.set(products, known);
  const expired = known.expiring.filter(hasExpired).length;
  return { feed_version: `${known.feed}.${expired}`, pricing_version: known.pricing };
}

/** A buyer is never held to terms that it has not seen. */
export function checkVersions(
  seen: { feed_version: string; pricing_version?: string },
  offer: Offer,
): void {
  const current = versionsOf(offer);
  for (const key of ['feed_version', 'pricing_version'] as const) {
    if ((seen[key] ?? current[key]) === current[key]) continue;
    refuse(
      'INVALID_REQUEST',
      "This is not the version of the account's offers. Call list_products with the account.",
      key,
    );
  }
}
