// Follows the spec until you edit this file (stub e66f1cad-7b1dd166d5cc).
import { exact } from 'adcp-codegen/runtime';
import { getCreativeFeatures } from '../tools/get-creative-features.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getCreativeFeatures.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    results: [
      {
        feature_id: 'example',
        value: false,
        // Optional: unit, confidence, measured_at, expires_at, methodology_version,
        // details, policy_id, ext
      },
    ],
    // Optional: detail_url, audit_observations, pricing_option_id, vendor_cost,
    // currency, consumption, ext
  });
});
