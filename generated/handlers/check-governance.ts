// Follows the spec until you edit this file (stub 272fb062-45bfabf9e9f0).
import { checkGovernance } from '../tools/check-governance.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default checkGovernance.stub(async (_request, _context) => ({
  check_id: 'example',
  verdict: 'approved',
  plan_id: 'example',
  explanation: 'example',
  expires_at: '2027-01-01T00:00:00Z',
}));
