// Follows the spec until you edit this file (stub d61658b1-a2db14f85aad).
import { reportPlanOutcome } from '../tools/report-plan-outcome.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default reportPlanOutcome.stub(async (_request, _context) => ({
  outcome_id: 'example',
  outcome_state: 'accepted',
}));
