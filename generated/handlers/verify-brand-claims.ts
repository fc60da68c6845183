// Follows the spec until you edit this file (stub 3cf236fb-d5769d0bf4eb).
import { verifyBrandClaims } from '../tools/verify-brand-claims.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default verifyBrandClaims.stub(async (_request, _context) => ({
  results: [{ claim_type: 'subsidiary', status: 'owned' }],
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
      response: { results: [{ claim_type: 'subsidiary', status: 'owned' }] },
    },
    signature: 'example',
  },
}));
