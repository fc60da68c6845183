// Follows the spec until you edit this file (stub 40f79c03-7f854d9c433a).
import { logEvent } from '../tools/log-event.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default logEvent.stub(async (_request, _context) => ({
  events_received: 0,
  events_processed: 0,
}));
