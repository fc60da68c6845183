// Follows the spec until you edit this file (stub b985dfc4-d68206b809dd).
import { acquireRights } from '../tools/acquire-rights.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default acquireRights.stub(async (_request, _context) => ({
  rights_id: 'example',
  rights_status: 'acquired',
  brand_id: 'example',
  terms: { pricing_option_id: 'example', amount: 0, currency: 'USD', uses: [] },
  generation_credentials: [],
  rights_constraint: {
    rights_id: 'example',
    rights_agent: { url: 'https://example.com', id: 'example' },
    uses: ['likeness'],
  },
}));
