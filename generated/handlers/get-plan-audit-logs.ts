// Follows the spec until you edit this file (stub ccd09932-21740e589596).
import { getPlanAuditLogs } from '../tools/get-plan-audit-logs.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getPlanAuditLogs.stub(async (_request, _context) => ({
  plans: [],
}));
