// Follows the spec until you edit this file (stub b73bb9ef-4e523679e6e0).
import { exact } from 'adcp-codegen/runtime';
import { getCreativeDelivery } from '../tools/get-creative-delivery.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getCreativeDelivery.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    currency: 'USD',
    reporting_period: {
      start: '2027-01-01T00:00:00Z',
      end: '2027-01-01T00:00:00Z',
      // Optional: timezone
    },
    creatives: [
      {
        creative_id: 'example',
        variants: [
          {
            variant_id: 'example',
            // Optional: manifest, generation_context, impressions, spend, clicks, ctr,
            // views, completed_views, completion_rate, conversions, conversion_value,
            // roas, cost_per_acquisition, new_to_brand_rate, leads, and 27 more
          },
        ],
        // Optional: media_buy_id, format_id, totals, variant_count
      },
    ],
    // Optional: account_id, media_buy_id, pagination, errors, ext
  });
});
