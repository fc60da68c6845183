// Follows the spec until you edit this file (stub d101ea93-ac806ef16bca).
import { exact } from 'adcp-codegen/runtime';
import { getMediaBuys } from '../tools/get-media-buys.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getMediaBuys.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    media_buys: [
      {
        media_buy_id: 'example',
        status: 'pending_creatives',
        currency: 'USD',
        total_budget: 0,
        confirmed_at: '2027-01-01T00:00:00Z',
        revision: 1,
        packages: [
          {
            package_id: 'example',
            // Optional: product_id, budget, currency, bid_price, format_ids,
            // format_option_refs, format_kind, impressions, targeting_overlay,
            // start_time, end_time, paused, canceled, cancellation, creative_deadline, and 6 more
          },
        ],
        // Optional: account, invoice_recipient, status_as_of, health, impairments,
        // rejection_reason, start_time, end_time, creative_deadline, cancellation,
        // created_at, updated_at, context, valid_actions, available_actions, and 3 more
      },
    ],
    // Optional: errors, pagination, sandbox, ext
  });
});
