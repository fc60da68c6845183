import { isRecord } from 'adcp-codegen/runtime';
import {
  getProducts,
  isTargetingOverlaySupport,
  type Product,
  type TargetingOverlaySupport,
} from '../spec/index.js';
import { declaredAt } from '../base/declared.js';
import type { TargetingTerms } from '../model/proposal.js';
import type { Supported } from '../model/services.js';

export function targetingTermsOf({
  overlay_support,
  demographic_targeting,
  placements,
}: Product): TargetingTerms {
  return {
    overlay_support,
    demographic_targeting,
    placements: placements?.map(({ publisher_domain, placement_id, mode }) => ({
      publisher_domain,
      placement_id,
      mode,
    })),
  };
}

/** The spec lets a product list these only beside other fields of its own. */
const DECLARED_BY_PRODUCT = [
  'property_list',
  'collection_list',
  'placement_selection',
  'demographics',
  'signal_targeting_groups',
];

const usualSupport = new WeakMap<Supported, TargetingOverlaySupport | undefined>();

/** A product that does not say how it may be targeted takes what the seller supports. */
export function overlaySupportOf(
  product: Product,
  supported: Supported,
): TargetingOverlaySupport | undefined {
  if (!usualSupport.has(supported)) {
    const entries = supported.targeting
      .filter((key) => !DECLARED_BY_PRODUCT.includes(key))
      .map((key) => [key, true] as const)
      .filter(([key]) => isTargetingOverlaySupport({ [key]: true }));
    const { overlay_support } = declaredAt(getProducts.response.fields, ['products'], {
      overlay_support: Object.fromEntries(entries),
    });
    usualSupport.set(
      supported,
      Object.keys(overlay_support).length > 0 ? Object.freeze(overlay_support) : undefined,
    );
  }
  return product.overlay_support ?? usualSupport.get(supported);
}

/** Whether what a product offers has all that a buyer requires. `true` offers everything. */
export function covers(offered: unknown, required: unknown): boolean {
  if (offered === true) return true;
  if (required === true) return Boolean(offered);
  if (Array.isArray(required))
    return Array.isArray(offered) && required.every((each) => offered.includes(each));
  if (!isRecord(required) || !isRecord(offered)) return false;
  if (offered.all_values === true) return true;
  return Object.entries(required).every(
    ([key, each]) => key === 'ext' || (Object.hasOwn(offered, key) && covers(offered[key], each)),
  );
}
