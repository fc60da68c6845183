// Follows the spec until you edit this file (stub bc09b48f-88c1b6010a4d).
import { listAccounts } from '../tools/list-accounts.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default listAccounts.stub(async (_request, _context) => ({
  accounts: [],
}));
