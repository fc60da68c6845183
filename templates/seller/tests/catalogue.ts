import type { Product } from '../generated/types/core/product.js';
import type { Catalogue } from '../generated/seller/index.js';

const agent_url = 'https://seller.example';
export const BANNER = { agent_url, id: 'banner' };

const common = {
  publisher_properties: [{ publisher_domain: 'seller.example', selection_type: 'all' }],
  format_ids: [BANNER],
  reporting_capabilities: {
    available_reporting_frequencies: ['daily'],
    expected_delay_minutes: 0,
    timezone: 'UTC',
    supports_webhooks: true,
    available_metrics: ['impressions', 'spend'],
    date_range_support: 'date_range',
  },
} satisfies Partial<Product>;

/** The tests' own, so that editing catalogue.json does not break them. */
export const catalogue: Catalogue = {
  agent_url,
  formats: [
    {
      format_id: BANNER,
      name: 'Banner',
      renders: [{ role: 'primary', dimensions: { width: 300, height: 250 } }],
      assets: [
        {
          item_type: 'individual',
          asset_id: 'image',
          asset_type: 'image',
          required: true,
          requirements: { max_width: 300 },
        },
      ],
    },
  ],
  products: [
    {
      ...common,
      product_id: 'open',
      name: 'Open auction',
      description: 'Banners on every page.',
      delivery_type: 'non_guaranteed',
      pricing_options: [
        { pricing_option_id: 'auction', pricing_model: 'cpm', currency: 'USD', floor_price: 2 },
        { pricing_option_id: 'euro', pricing_model: 'cpm', currency: 'EUR', fixed_price: 5 },
      ],
    },
    {
      ...common,
      product_id: 'reserved',
      name: 'Homepage',
      description: 'Reserved banners on the homepage.',
      delivery_type: 'guaranteed',
      pricing_options: [
        {
          pricing_option_id: 'fixed',
          pricing_model: 'cpm',
          currency: 'USD',
          fixed_price: 20,
          min_spend_per_package: 2500,
        },
      ],
    },
    {
      ...common,
      product_id: 'expired',
      name: 'Last season',
      description: 'Banners that are no longer on sale.',
      delivery_type: 'non_guaranteed',
      expires_at: '2020-01-01T00:00:00Z',
      pricing_options: [
        { pricing_option_id: 'auction', pricing_model: 'cpm', currency: 'USD', floor_price: 2 },
      ],
    },
  ],
};
