// Follows the spec until you edit this file (stub 3161d5fe-20bb1f0b04f7).
import { exact } from 'adcp-codegen/runtime';
import { logEvent } from '../tools/log-event.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default logEvent.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    events_received: 0,
    events_processed: 0,
    // Optional: partial_failures, warnings, match_quality, sandbox, ext
  });
});
