// The reply that every side of the benchmark gives. Each side builds it anew for each call.

export const key = 'bench-key-0123456789abcdef';

function product(index: number) {
  return {
    product_id: `streaming_video_${index}`,
    name: `Streaming video, package ${index}`,
    description: 'Unskippable video in long-form programmes, on connected TVs and tablets.',
    publisher_properties: [{ publisher_domain: 'publisher.example', selection_type: 'all' }],
    format_ids: [{ agent_url: 'https://creative.example', id: 'video_30s' }],
    channels: ['ctv', 'olv'],
    delivery_type: 'guaranteed',
    pricing_options: [
      { pricing_option_id: `cpm_${index}`, pricing_model: 'cpm', currency: 'USD', fixed_price: 24 },
    ],
    reporting_capabilities: {
      available_reporting_frequencies: ['daily'],
      expected_delay_minutes: 120,
      timezone: 'UTC',
      supports_webhooks: false,
      available_metrics: ['impressions', 'spend'],
      date_range_support: 'date_range',
    },
  };
}

/** The brief is the number of products wanted. */
export function productsFor({ brief }: { brief?: string }) {
  const products = Array.from({ length: Number(brief) }, (_, index) => product(index));
  return { cache_scope: 'public', products };
}
