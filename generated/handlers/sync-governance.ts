// Follows the spec until you edit this file (stub a5f36f83-aaad1faf1445).
import { exact } from 'adcp-codegen/runtime';
import { syncGovernance } from '../tools/sync-governance.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default syncGovernance.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    accounts: [
      {
        account: {
          account_id: 'example',
        },
        status: 'synced',
        // Optional: governance_agents, errors
      },
    ],
    // Optional: ext
  });
});
