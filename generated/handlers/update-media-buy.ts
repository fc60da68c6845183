// Follows the spec until you edit this file (stub 026937e6-4efd319087f8).
import { exact } from 'adcp-codegen/runtime';
import { updateMediaBuy } from '../tools/update-media-buy.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default updateMediaBuy.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    media_buy_id: 'example',
    revision: 1,
    // Optional: media_buy_status, currency, total_budget, implementation_date,
    // invoice_recipient, affected_packages, valid_actions, available_actions,
    // sandbox, ext
  });
});
