import type { Targeting } from '../generated/types/core/targeting.js';
import type { BillingParty } from '../generated/types/enums/billing-party.js';
import type { GetAdcpCapabilitiesResponse } from '../generated/types/protocol/get-adcp-capabilities-response.js';
import type { Catalogue } from './catalogue/load.js';

export const SUPPORTED_BILLING: BillingParty[] = ['operator', 'advertiser'];

/** What the ad server can target. A package that asks for more is refused, never half served. */
export const SUPPORTED_TARGETING: readonly (keyof Targeting)[] = [
  'geo_countries',
  'geo_countries_exclude',
  'geo_regions',
  'geo_regions_exclude',
  'language',
];

/** The business part of `get_adcp_capabilities`. Buyers rely on it: declare only what works. */
export function capabilitiesOf({ products }: Catalogue) {
  const pricing = products.flatMap((product) => product.pricing_options);
  const properties = products.flatMap((product) => product.publisher_properties);
  return {
    account: { require_operator_auth: false, supported_billing: SUPPORTED_BILLING, sandbox: true },
    media_buy: {
      buying_modes: ['brief', 'wholesale', 'refine'],
      supported_pricing_models: [...new Set(pricing.map((option) => option.pricing_model))],
      creative_approval_mode: 'auto_approve',
      propagation_surfaces: ['snapshot'],
      execution: {
        targeting: {
          geo_countries: SUPPORTED_TARGETING.includes('geo_countries'),
          geo_regions: SUPPORTED_TARGETING.includes('geo_regions'),
          language: SUPPORTED_TARGETING.includes('language'),
        },
      },
      portfolio: {
        publisher_domains: [...new Set(properties.flatMap((each) => each.publisher_domain ?? []))],
      },
    },
    creative: { has_creative_library: true },
  } satisfies Partial<GetAdcpCapabilitiesResponse>;
}
