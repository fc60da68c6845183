// Follows the spec until you edit this file (stub dc98abbb-a3b5b376b95a).
import { exact } from 'adcp-codegen/runtime';
import { checkGovernance } from '../tools/check-governance.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default checkGovernance.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    check_id: 'example',
    verdict: 'approved',
    plan_id: 'example',
    explanation: 'example',
    expires_at: '2027-01-01T00:00:00Z',
    // Optional: findings, conditions, next_check, categories_evaluated,
    // policies_evaluated, mode, governance_context, ext
  });
});
