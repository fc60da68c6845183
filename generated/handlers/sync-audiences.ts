// Follows the spec until you edit this file (stub 8d1fb0b0-7db4cd77d9d3).
import { exact } from 'adcp-codegen/runtime';
import { syncAudiences } from '../tools/sync-audiences.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default syncAudiences.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    audiences: [
      {
        audience_id: 'example',
        action: 'created',
        // Optional: name, seller_id, status, uploaded_count, total_uploaded_count,
        // matched_count, effective_match_rate, match_breakdown, last_synced_at,
        // minimum_size, errors
      },
    ],
    // Optional: sandbox, ext
  });
});
