// Follows the spec until you edit this file (stub 21712324-399cf6081257).
import { exact } from 'adcp-codegen/runtime';
import { createMediaBuy } from '../tools/create-media-buy.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default createMediaBuy.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    media_buy_id: 'example',
    confirmed_at: '2027-01-01T00:00:00Z',
    revision: 1,
    packages: [
      {
        package_id: 'example',
        // Optional: product_id, budget, pacing, pricing_option_id, bid_price,
        // price_breakdown, impressions, catalogs, format_ids, format_option_refs,
        // format_kind, targeting_overlay, measurement_terms, performance_standards, and 13 more
      },
    ],
    // Optional: account, invoice_recipient, media_buy_status,
    // creative_deadline, currency, total_budget, valid_actions,
    // available_actions, planned_delivery, sandbox, ext
  });
});
