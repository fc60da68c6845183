import { isRecord } from 'adcp-codegen/runtime/internal';
import { makesProposals } from './assemble.js';
import { FEATURES } from './catalogue/filter.js';
import { governanceCapabilities } from './governance/capabilities.js';
import { CAP_TIMEZONE } from './buys/controls.js';
import type { Catalogue } from './model/catalogue.js';
import type { AgentDefinition } from './model/definition.js';
import type { Supported } from './model/services.js';
import type { SignalCatalogue } from './model/signals.js';
import { fitCapabilities } from './requests/start.js';
import { findTool, type GetAdcpCapabilitiesResponse, spec } from './spec/index.js';

type Declared = Partial<GetAdcpCapabilitiesResponse>;

/** The business part of `get_adcp_capabilities`. Buyers rely on it: declare only what works. */
export function capabilitiesOf(
  agent: AgentDefinition,
  supported: Supported,
  catalogue: Catalogue | undefined,
  signals: SignalCatalogue | undefined,
): object {
  const isFrom32 = !spec.version.startsWith('3.1.');
  const parts = [
    accountCapabilities(supported, isFrom32),
    catalogue && sellerCapabilities(catalogue, supported),
    catalogue && makesProposals(agent) && { media_buy: { supports_proposals: true } },
    catalogue && isFrom32 && lifecycleCapabilities(supported),
    signals && signalCapabilities(signals),
    governanceCapabilities({ sellsMedia: Boolean(catalogue), sellsSignals: Boolean(signals) }),
  ];
  const declared = fitCapabilities(parts.filter(isRecord).reduce(merged, {}));
  return merged(declared, agent.capabilities ?? {}) as object;
}

/** Objects merge, lists are joined, and otherwise the later value wins. */
function merged(earlier: unknown, later: unknown): unknown {
  if (Array.isArray(earlier) && Array.isArray(later)) return [...new Set([...earlier, ...later])];
  if (!isRecord(earlier) || !isRecord(later)) return later;
  const changes = Object.entries(later).map(([key, value]) => [key, merged(earlier[key], value)]);
  return { ...earlier, ...Object.fromEntries(changes) };
}

function accountCapabilities({ billing }: Supported, isFrom32: boolean) {
  return {
    account: {
      require_operator_auth: false,
      supported_billing: [...billing],
      sandbox: true,
      ...(isFrom32 && {
        supported_account_currency_modes: ['per_media_buy', 'fixed'],
        timezone: { mode: 'account_fixed', account_selection: 'seller_assigned' },
      }),
    },
  } satisfies Declared;
}

function sellerCapabilities(
  { products }: Catalogue,
  { targeting, frequencyCaps, holdsCreatives }: Supported,
) {
  const pricing = products.flatMap((product) => product.pricing_options);
  const properties = products.flatMap((product) => product.publisher_properties);
  return {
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
  } satisfies Declared;
}

/** What a seller has from AdCP 3.2. */
function lifecycleCapabilities({ targeting, dailyCaps }: Supported) {
  const tools = [
    'list_products',
    'request_proposals',
    'refine_proposals',
    'decline_proposals',
    'buy_products',
    'accept_proposal',
    'control_media_buy',
  ] as const;
  const bidding = { fixed: { modes: [...(['automatic', 'bid_amount', 'max_bid'] as const)] } };
  return {
    media_buy: {
      lifecycle_tools: tools.filter(findTool),
      features: { bidding_policy: { media_buy: bidding, package: bidding } },
      execution: { targeting: { geo_regions_exclude: targeting.includes('geo_regions_exclude') } },
      ...(dailyCaps && {
        budget_capping: {
          supported_scopes: ['media_buy', 'package'],
          supported_periods: ['day'],
          timezone_basis: 'fixed',
          fixed_timezone: CAP_TIMEZONE,
          buyer_timezone_override: true,
        },
      }),
    },
  } satisfies Declared;
}

function signalCapabilities({ signals }: SignalCatalogue) {
  const domains = new Set(signals.flatMap((each) => each.signal_ref?.data_provider_domain ?? []));
  return {
    signals: {
      discovery_modes: ['brief', 'wholesale'],
      ...(domains.size > 0 && { data_provider_domains: [...domains] }),
    },
  } satisfies Declared;
}
