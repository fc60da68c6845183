import { isRecord } from 'adcp-codegen/runtime/internal';
import {
  getProducts,
  isTargetingOverlaySupport,
  type Product,
  type TargetingOverlaySupport,
} from '../spec/index.js';
import { countriesOf } from '../catalogue/countries.js';
import { declaredAt } from '../base/declared.js';
import type { TargetingTerms } from '../model/proposal.js';
import type { Supported } from '../model/services.js';

export type Reach = TargetingTerms & { countries?: string[] };

export function targetingTermsOf(product: Product): Reach {
  const { overlay_support, demographic_targeting, placements } = product;
  return {
    countries: countriesOf(product),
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
  if (!product.overlay_support && !usualSupport.has(supported)) {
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

/** Whether a product meets a search's `required_overlay_support`. */
export function meets(product: Product, required: object, supported: Supported): boolean {
  const { frequency_cap_support: cap, ...others } = required as Record<string, unknown>;
  const offered: Record<string, unknown> = { ...overlaySupportOf(product, supported) };
  if (!isRecord(cap) || offered.frequency_cap === true) return covers(offered, others);
  const limits = offered.frequency_cap_support;
  return isRecord(limits) && covers(offered, others) && meetsCap(limits, cap, supported);
}

/** What a product's limits leave out, it has as the seller does in general. */
function meetsCap(limits: Record<string, unknown>, required: object, { frequencyCaps }: Supported) {
  const unitsOf = (list: unknown) =>
    Array.isArray(list) ? list.filter(isRecord).map(({ unit }) => unit) : frequencyCaps?.windows;
  const offered: Record<string, unknown> = {
    supported_per_units: frequencyCaps?.per,
    ...limits,
    supported_window_units: unitsOf(limits.window_constraints),
    supported_suppression_units: unitsOf(limits.suppression_constraints),
  };
  return Object.entries(required).every(([key, each]) => covers(offered[key] ?? true, each));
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
