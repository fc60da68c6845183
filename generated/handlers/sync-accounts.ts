// Follows the spec until you edit this file (stub 0a2fd088-38384e3727ca).
import { exact } from 'adcp-codegen/runtime';
import { syncAccounts } from '../tools/sync-accounts.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default syncAccounts.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    accounts: [
      {
        brand: {
          domain: 'example.com',
          // Optional: brand_id, industries, data_subject_contestation,
          // brand_kit_override
        },
        operator: 'example',
        action: 'created',
        status: 'active',
        // Optional: account_id, name, billing, billing_entity, account_scope,
        // setup, rate_card, payment_terms, credit_limit, errors, warnings, sandbox,
        // notification_configs, authorization
      },
    ],
    // Optional: dry_run, ext
  });
});
