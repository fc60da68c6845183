// Follows the spec until you edit this file (stub 435f58be-5dff75cbf3df).
import { exact } from 'adcp-codegen/runtime';
import { siGetOffering } from '../tools/si-get-offering.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default siGetOffering.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    available: false,
    // Optional: offering_token, ttl_seconds, checked_at, offering,
    // matching_products, sponsored_context, total_matching, unavailable_reason,
    // alternative_offering_ids, errors, ext
  });
});
