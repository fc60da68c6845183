import type { GetAdcpCapabilitiesResponse } from './spec/index.js';
import type { Catalogue } from './model/catalogue.js';
import type { Supported } from './model/services.js';
import { FEATURES } from './catalogue/filter.js';

/** The business part of `get_adcp_capabilities`. Buyers rely on it: declare only what works. */
export function capabilitiesOf(
  { products }: Catalogue,
  { billing, targeting, frequencyCaps, holdsCreatives }: Supported,
) {
  const pricing = products.flatMap((product) => product.pricing_options);
  const properties = products.flatMap((product) => product.publisher_properties);
  return {
    account: { require_operator_auth: false, supported_billing: [...billing], sandbox: true },
    media_buy: {
      buying_modes: ['brief', 'wholesale', 'refine'],
      supported_pricing_models: [...new Set(pricing.map((option) => option.pricing_model))],
      creative_approval_mode: holdsCreatives ? 'require_human' : 'auto_approve',
      propagation_surfaces: ['snapshot'],
      governance_aware: true,
      reporting_delivery_methods: ['webhook'],
      features: FEATURES,
      ...(targeting.includes('frequency_cap') && {
        frequency_capping: {
          supported_per_units: frequencyCaps && [...frequencyCaps.per],
          supported_window_units: frequencyCaps && [...frequencyCaps.windows],
        },
      }),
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
