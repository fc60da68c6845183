// Follows the spec until you edit this file (stub 2e646a24-b3b7a0745641).
import { exact } from 'adcp-codegen/runtime';
import { buildCreative } from '../tools/build-creative.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default buildCreative.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    creative_manifest: {
      format_id: {
        agent_url: 'https://example.com',
        id: 'example',
        // Optional: duration_ms
      },
      assets: {},
      // Optional: format_option_ref, brand, rights, industry_identifiers,
      // provenance, ext
    },
    // Optional: build_variant_id, recipe_hash, sandbox, expires_at, preview,
    // preview_error, pricing_option_id, vendor_cost, currency, consumption, ext
  });
});
