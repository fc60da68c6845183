// Follows the spec until you edit this file (stub 8d255a55-3ec336e4da58).
import { exact } from 'adcp-codegen/runtime';
import { verifyBrandClaim } from '../tools/verify-brand-claim.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default verifyBrandClaim.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    claim_type: 'subsidiary',
    verification_status: 'owned',
    signed_response: {
      protected: 'example',
      payload: {
        typ: 'adcp-response-payload+jws',
        task: 'verify_brand_claim',
        brand_domain: 'example.com',
        agent_url: 'https://example.com',
        request_hash: 'sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa',
        iat: 0,
        exp: 0,
        response: {
          claim_type: 'subsidiary',
          verification_status: 'owned',
          // Optional: details, context_note, context, ext
        },
      },
      signature: 'example',
    },
    // Optional: details, context_note, ext
  });
});
