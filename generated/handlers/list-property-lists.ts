// Follows the spec until you edit this file (stub 30544e88-ef8fb7ebc65b).
import { exact } from 'adcp-codegen/runtime';
import { listPropertyLists } from '../tools/list-property-lists.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default listPropertyLists.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    lists: [
      {
        list_id: 'example',
        name: 'example',
        // Optional: description, account, base_properties, filters, brand,
        // webhook_url, cache_duration_hours, created_at, updated_at,
        // property_count, pricing_options
      },
    ],
    // Optional: pagination, ext
  });
});
