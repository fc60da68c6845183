// Follows the spec until you edit this file (stub 84d36405-05505a2542b5).
import { exact } from 'adcp-codegen/runtime';
import { getMediaBuyDelivery } from '../tools/get-media-buy-delivery.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getMediaBuyDelivery.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    reporting_period: {
      start: '2027-01-01T00:00:00Z',
      end: '2027-01-01T00:00:00Z',
    },
    currency: 'USD',
    media_buy_deliveries: [
      {
        media_buy_id: 'example',
        status: 'pending_creatives',
        totals: {
          spend: 0,
          // Optional: effective_rate, impressions, clicks, ctr, views,
          // completed_views, completion_rate, conversions, conversion_value, roas,
          // cost_per_acquisition, new_to_brand_rate, leads, incremental_sales_lift, and 26 more
        },
        by_package: [
          {
            package_id: 'example',
            pricing_model: 'cpm',
            rate: 0,
            currency: 'USD',
            spend: 0,
            // Optional: pacing_index, delivery_status, paused, is_final, finalized_at,
            // measurement_window, supersedes_window, missing_metrics, by_catalog_item,
            // by_creative, by_keyword, by_geo, by_geo_truncated, by_device_type, and 47 more
          },
        ],
        // Optional: expected_availability, is_adjusted, is_final, finalized_at,
        // pricing_model, windows, daily_breakdown
      },
    ],
    // Optional: notification_type, partial_data, unavailable_count,
    // sequence_number, next_expected_at, attribution_window, aggregated_totals,
    // errors, sandbox, ext
  });
});
