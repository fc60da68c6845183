// Follows the spec until you edit this file (stub 0c1eb994-bd237dd6275b).
import { exact } from 'adcp-codegen/runtime';
import { getProducts } from '../tools/get-products.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getProducts.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    products: [
      {
        product_id: 'example',
        name: 'example',
        description: 'example',
        publisher_properties: [
          {
            publisher_domain: 'example.com',
            selection_type: 'all',
          },
        ],
        format_ids: [
          {
            agent_url: 'https://example.com',
            id: 'example',
            // Optional: duration_ms
          },
        ],
        delivery_type: 'guaranteed',
        pricing_options: [
          {
            pricing_option_id: 'example',
            pricing_model: 'cpm',
            currency: 'USD',
            // Optional: fixed_price, floor_price, max_bid, price_guidance,
            // min_spend_per_package, price_breakdown, eligible_adjustments
          },
        ],
        reporting_capabilities: {
          available_reporting_frequencies: ['hourly'],
          expected_delay_minutes: 0,
          timezone: 'UTC',
          supports_webhooks: false,
          available_metrics: ['impressions'],
          date_range_support: 'date_range',
          // Optional: vendor_metrics, supports_creative_breakdown,
          // supports_keyword_breakdown, supports_geo_breakdown,
          // supports_device_type_breakdown, supports_device_platform_breakdown, and 4 more
        },
        // Optional: channels, format_options, placements, video_placement_types,
        // audio_distribution_types, sponsored_placement_types,
        // social_placement_surfaces, exclusivity, forecast, outcome_measurement, and 28 more
      },
    ],
    cache_scope: 'public',
    // Optional: extensions, proposals, errors, property_list_applied,
    // catalog_applied, refinement_applied, incomplete, filter_diagnostics,
    // pagination, wholesale_feed_version, pricing_version, sandbox, ext
  });
});
