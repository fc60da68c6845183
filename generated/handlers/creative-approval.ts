// Follows the spec until you edit this file (stub a9ddec24-cf0a8b898fe9).
import { exact } from 'adcp-codegen/runtime';
import { creativeApproval } from '../tools/creative-approval.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default creativeApproval.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    approval_status: 'approved',
    rights_id: 'example',
    // Optional: creative_id, creative_url, approved_at, conditions, ext
  });
});
