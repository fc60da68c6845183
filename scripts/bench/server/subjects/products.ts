// The reply that every side of the benchmark gives.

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

function build(count: number) {
  return Array.from({ length: count }, (_, index) => product(index));
}

const catalogues = new Map<number, ReturnType<typeof build>>();

/** A list that is read once and frozen, as the scaffolded seller's catalogue is. */
function catalogue(count: number) {
  if (!catalogues.has(count)) {
    const text = JSON.stringify(build(count));
    catalogues.set(
      count,
      JSON.parse(text, (_, value: unknown) => Object.freeze(value)),
    );
  }
  return [...catalogues.get(count)!];
}

/** The brief is the number of products wanted. They are built afresh, unless it says `unchanged`. */
export function productsFor({ brief = '' }: { brief?: string }) {
  const make = brief.endsWith('unchanged') ? catalogue : build;
  return { cache_scope: 'public', products: make(parseInt(brief)) };
}
