import { refuse } from '../base/errors.js';
import { type Account, brandDomainOf } from '../model/account.js';
import type { BrandKey } from '../spec/index.js';

/** A brand without the details that a buyer may send inline. */
export function brandKeyOf({ domain, brand_id, countries }: BrandKey): BrandKey {
  return { domain, brand_id, countries };
}

export function isSameBrand(one: BrandKey, other: BrandKey): boolean {
  return one.domain === other.domain && one.brand_id === other.brand_id;
}

/** Otherwise a brand would escape its own suspension and governance, and use another's terms. */
export function checkBrand(brand: BrandKey | undefined, account: Account): void {
  if (!brand || account.standsAlone) return;
  const ids = new Set([brand.brand_id, account.brand.brand_id].filter(Boolean));
  if (brandDomainOf(brand) === brandDomainOf(account.brand) && ids.size <= 1) return;
  const own = [account.brand.domain, account.brand.brand_id].filter(Boolean).join(', ');
  refuse('PERMISSION_DENIED', `The account is for another brand: ${own}.`, 'brand');
}
