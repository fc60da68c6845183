// Follows the spec until you edit this file (stub 8f910854-9c15a022cc55).
import { exact } from 'adcp-codegen/runtime';
import { siSendMessage } from '../tools/si-send-message.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default siSendMessage.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    session_id: 'example',
    session_status: 'active',
    // Optional: response, mcp_resource_uri, sponsored_context, handoff, errors,
    // ext
  });
});
