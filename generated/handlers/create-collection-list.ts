// Follows the spec until you edit this file (stub 4ea1f652-92180bdcbf15).
import { exact } from 'adcp-codegen/runtime';
import { createCollectionList } from '../tools/create-collection-list.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default createCollectionList.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    list: {
      list_id: 'example',
      name: 'example',
      // Optional: description, account, base_collections, filters, brand,
      // webhook_url, cache_duration_hours, created_at, updated_at,
      // collection_count
    },
    auth_token: 'example',
    // Optional: ext
  });
});
