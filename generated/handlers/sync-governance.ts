// Follows the spec until you edit this file (stub ed70b300-25d72e65684c).
import { syncGovernance } from '../tools/sync-governance.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default syncGovernance.stub(async (_request, _context) => ({
  accounts: [],
}));
