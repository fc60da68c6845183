import type { GetAdcpCapabilitiesResponse } from '../types/protocol/get-adcp-capabilities-response.js';
import type { Catalogue } from './model/catalogue.js';
import type { Supported } from './model/services.js';

/** The business part of `get_adcp_capabilities`. Buyers rely on it: declare only what works. */
export function capabilitiesOf({ products }: Catalogue, { billing, targeting }: Supported) {
  const pricing = products.flatMap((product) => product.pricing_options);
  const properties = products.flatMap((product) => product.publisher_properties);
  return {
    account: { require_operator_auth: false, supported_billing: [...billing], sandbox: true },
    media_buy: {
      buying_modes: ['brief', 'wholesale', 'refine'],
      supported_pricing_models: [...new Set(pricing.map((option) => option.pricing_model))],
      creative_approval_mode: 'auto_approve',
      propagation_surfaces: ['snapshot'],
      execution: {
        targeting: {
          geo_countries: targeting.includes('geo_countries'),
          geo_regions: targeting.includes('geo_regions'),
          language: targeting.includes('language'),
        },
      },
      portfolio: {
        publisher_domains: [...new Set(properties.flatMap((each) => each.publisher_domain ?? []))],
      },
    },
    creative: { has_creative_library: true },
  } satisfies Partial<GetAdcpCapabilitiesResponse>;
}
