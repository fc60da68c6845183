// Follows the spec until you edit this file (stub 050ea2c4-e5724364d751).
import { siSendMessage } from '../tools/si-send-message.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default siSendMessage.stub(async (_request, _context) => ({
  session_id: 'example',
  session_status: 'active',
}));
