// Follows the spec until you edit this file (stub 52c940f4-3bbb70dd416d).
import { exact } from 'adcp-codegen/runtime';
import { syncEventSources } from '../tools/sync-event-sources.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default syncEventSources.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    event_sources: [
      {
        event_source_id: 'example',
        action: 'created',
        // Optional: name, seller_id, event_types, action_source, surface,
        // managed_by, setup, health, errors, ext
      },
    ],
    // Optional: sandbox, ext
  });
});
