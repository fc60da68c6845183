import { findTool, type GetAdcpCapabilitiesResponse } from './spec/index.js';
import { capabilitiesOf as sharedCapabilities } from './capabilities.js';
import type { Catalogue } from './model/catalogue.js';
import type { Supported } from './model/services.js';
import { CAP_TIMEZONE } from './lifecycle/caps.js';

export function capabilitiesOf(catalogue: Catalogue, supported: Supported) {
  const shared = sharedCapabilities(catalogue, supported);
  if (!findTool('buy_products')) return shared;
  const bidding = {
    fixed: {
      modes: ['automatic', 'bid_amount', 'max_bid'] as ('automatic' | 'bid_amount' | 'max_bid')[],
    },
  };
  return {
    ...shared,
    account: {
      ...shared.account,
      supported_account_currency_modes: ['per_media_buy', 'fixed'],
      timezone: { mode: 'account_fixed', account_selection: 'seller_assigned' },
    },
    media_buy: {
      ...shared.media_buy,
      lifecycle_tools: [
        'list_products',
        'request_proposals',
        'refine_proposals',
        'decline_proposals',
        'buy_products',
        'accept_proposal',
        'control_media_buy',
      ],
      features: {
        ...shared.media_buy.features,
        bidding_policy: { media_buy: bidding, package: bidding },
      },
      execution: {
        targeting: {
          ...shared.media_buy.execution.targeting,
          geo_regions_exclude: supported.targeting.includes('geo_regions_exclude'),
        },
      },
      ...(supported.dailyCaps && {
        budget_capping: {
          supported_scopes: ['media_buy', 'package'],
          supported_periods: ['day'],
          timezone_basis: 'fixed',
          fixed_timezone: CAP_TIMEZONE,
          buyer_timezone_override: true,
        },
      }),
    },
  } satisfies Partial<GetAdcpCapabilitiesResponse>;
}
