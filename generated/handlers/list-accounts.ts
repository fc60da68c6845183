// Follows the spec until you edit this file (stub 447127f9-3eddcdd1acfc).
import { exact } from 'adcp-codegen/runtime';
import { listAccounts } from '../tools/list-accounts.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default listAccounts.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    accounts: [
      {
        account_id: 'example',
        name: 'example',
        status: 'active',
        // Optional: advertiser, billing_proxy, brand, operator, billing,
        // billing_entity, rate_card, payment_terms, credit_limit, setup,
        // account_scope, governance_agents, reporting_bucket, sandbox, and 3 more
      },
    ],
    // Optional: errors, pagination, ext
  });
});
