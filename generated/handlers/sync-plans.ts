// Follows the spec until you edit this file (stub fb16541c-345a60d1df50).
import { exact } from 'adcp-codegen/runtime';
import { syncPlans } from '../tools/sync-plans.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default syncPlans.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    plans: [
      {
        plan_id: 'example',
        status: 'active',
        version: 0,
        // Optional: categories, resolved_policies
      },
    ],
    // Optional: ext
  });
});
