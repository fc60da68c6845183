// Follows the spec until you edit this file (stub d21e1b6c-9bdee0c46957).
import { siInitiateSession } from '../tools/si-initiate-session.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default siInitiateSession.stub(async (_request, _context) => ({
  session_id: 'example',
  session_status: 'active',
}));
