// Follows the spec until you edit this file (stub a87cc243-b95f5f9e1917).
import { syncAccounts } from '../tools/sync-accounts.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default syncAccounts.stub(async (_request, _context) => ({
  accounts: [],
}));
