// Follows the spec until you edit this file (stub 6c243e4c-c9e3d3b22543).
import { exact } from 'adcp-codegen/runtime';
import { getPlanAuditLogs } from '../tools/get-plan-audit-logs.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getPlanAuditLogs.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    plans: [
      {
        plan_id: 'example',
        plan_version: 0,
        status: 'active',
        budget: {
          // Optional: authorized, committed, remaining, utilization_pct
        },
        summary: {
          // Optional: checks_performed, outcomes_reported, statuses, findings_count,
          // escalations, drift_metrics
        },
        governed_actions: [
          {
            governance_context: 'example',
            purchase_type: 'media_buy',
            status: 'active',
            committed: 0,
            check_count: 0,
            // Optional: seller_reference
          },
        ],
        // Optional: channel_allocation, entries
      },
    ],
    // Optional: ext
  });
});
