// Follows the spec until you edit this file (stub aa9722f6-bbe30a6770d4).
import { verifyBrandClaim } from '../tools/verify-brand-claim.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default verifyBrandClaim.stub(async (_request, _context) => ({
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
      response: { claim_type: 'subsidiary', verification_status: 'owned' },
    },
    signature: 'example',
  },
}));
