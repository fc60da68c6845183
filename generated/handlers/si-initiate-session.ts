// Follows the spec until you edit this file (stub ac2b14d3-4672d868fa5f).
import { exact } from 'adcp-codegen/runtime';
import { siInitiateSession } from '../tools/si-initiate-session.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default siInitiateSession.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    session_id: 'example',
    session_status: 'active',
    // Optional: response, negotiated_capabilities, sponsored_context,
    // session_ttl_seconds, errors, ext
  });
});
