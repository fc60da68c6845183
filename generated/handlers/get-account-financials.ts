// Follows the spec until you edit this file (stub 35cea52c-ef3d27a8a819).
import { getAccountFinancials } from '../tools/get-account-financials.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getAccountFinancials.stub(async (_request, _context) => ({
  account: { account_id: 'example' },
  currency: 'USD',
  period: { start: '2027-01-01', end: '2027-01-01' },
  timezone: 'UTC',
}));
