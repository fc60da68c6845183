// Follows the spec until you edit this file (stub 55918471-e4e935cd8b94).
import { exact } from 'adcp-codegen/runtime';
import { getAccountFinancials } from '../tools/get-account-financials.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getAccountFinancials.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    account: {
      account_id: 'example',
    },
    currency: 'USD',
    period: {
      start: '2027-01-01',
      end: '2027-01-01',
    },
    timezone: 'UTC',
    // Optional: spend, credit, balance, payment_status, payment_terms,
    // invoices, ext
  });
});
