// Follows the spec until you edit this file (stub 1833b4e3-0b52285714ff).
import { siTerminateSession } from '../tools/si-terminate-session.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default siTerminateSession.stub(async (_request, _context) => ({
  session_id: 'example',
  terminated: false,
}));
