// Follows the spec until you edit this file (stub 037766ec-8d9f5ae70723).
import { exact } from 'adcp-codegen/runtime';
import { verifyBrandClaims } from '../tools/verify-brand-claims.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default verifyBrandClaims.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    results: [
      {
        claim_type: 'subsidiary',
        status: 'owned',
        // Optional: details, context_note
      },
    ],
    signed_response: {
      protected: 'example',
      payload: {
        typ: 'adcp-response-payload+jws',
        task: 'verify_brand_claims',
        brand_domain: 'example.com',
        agent_url: 'https://example.com',
        request_hash: 'sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa',
        iat: 0,
        exp: 0,
        response: {
          results: [
            {
              claim_type: 'subsidiary',
              status: 'owned',
              // Optional: details, context_note
            },
          ],
          // Optional: context, ext
        },
      },
      signature: 'example',
    },
    // Optional: ext
  });
});
