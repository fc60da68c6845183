// Follows the spec until you edit this file (stub 283bad87-332f085364db).
import { exact } from 'adcp-codegen/runtime';
import { reportPlanOutcome } from '../tools/report-plan-outcome.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default reportPlanOutcome.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    outcome_id: 'example',
    outcome_state: 'accepted',
    // Optional: committed_budget, findings, plan_summary, ext
  });
});
