// Follows the spec until you edit this file (stub 29fc2eeb-e0096ddcedef).
import { exact } from 'adcp-codegen/runtime';
import { siTerminateSession } from '../tools/si-terminate-session.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default siTerminateSession.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    session_id: 'example',
    terminated: false,
    // Optional: session_status, acp_handoff, follow_up, errors, ext
  });
});
