// Follows the spec until you edit this file (stub c71b16d2-3ba446f77b0e).
import { creativeApproval } from '../tools/creative-approval.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default creativeApproval.stub(async (_request, _context) => ({
  approval_status: 'approved',
  rights_id: 'example',
}));
