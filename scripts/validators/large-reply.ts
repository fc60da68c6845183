import type { Json } from '../../runtime/json.js';
import type { Sample } from './samples.js';

function product(index: number): Json {
  const format = (id: string) => ({ agent_url: 'https://creative.example.com', id });
  return {
    product_id: `product_${index}`,
    name: `Product ${index}`,
    description: 'Video and display across news and sport, sold by the thousand impressions.',
    publisher_properties: [
      { publisher_domain: `site-${index}.example.com`, selection_type: 'all' },
    ],
    channels: ['display', 'olv'],
    format_ids: [format('display_300x250'), format('video_30s')],
    delivery_type: index % 2 === 0 ? 'guaranteed' : 'non_guaranteed',
    pricing_options: ['USD', 'EUR'].map((currency) => ({
      pricing_option_id: `cpm_${currency}`,
      pricing_model: 'cpm',
      currency,
      fixed_price: 2.5 + (index % 40),
    })),
    reporting_capabilities: {
      available_reporting_frequencies: ['daily'],
      expected_delay_minutes: 60,
      timezone: 'UTC',
      supports_webhooks: false,
      available_metrics: ['impressions', 'spend', 'clicks'],
      date_range_support: 'date_range',
    },
    expires_at: '2030-01-31T09:00:00Z',
  };
}

/** A `get_products` reply of about this many bytes. */
export function largeReply(bytes: number): Sample {
  const length = Math.ceil(bytes / JSON.stringify(product(1000)).length);
  const products = Array.from({ length }, (_, index) => product(index));
  const text = JSON.stringify({ status: 'completed', cache_scope: 'public', products });
  return { schema: 'media-buy/get-products-response.json', data: JSON.parse(text) as Json };
}
