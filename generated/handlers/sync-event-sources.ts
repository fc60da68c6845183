// Follows the spec until you edit this file (stub c9d9d303-ea1ea775df5e).
import { syncEventSources } from '../tools/sync-event-sources.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default syncEventSources.stub(async (_request, _context) => ({
  event_sources: [],
}));
