// Follows the spec until you edit this file (stub ceefcbe2-ee96d0213032).
import { syncPlans } from '../tools/sync-plans.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default syncPlans.stub(async (_request, _context) => ({
  plans: [],
}));
