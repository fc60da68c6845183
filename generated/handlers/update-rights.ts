// Follows the spec until you edit this file (stub 697528fb-ecc147d3e8b4).
import { updateRights } from '../tools/update-rights.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default updateRights.stub(async (_request, _context) => ({
  rights_id: 'example',
  terms: { pricing_option_id: 'example', amount: 0, currency: 'USD', uses: [] },
}));
