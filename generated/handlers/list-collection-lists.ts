// Follows the spec until you edit this file (stub 1cb78959-ba022c0a566d).
import { exact } from 'adcp-codegen/runtime';
import { listCollectionLists } from '../tools/list-collection-lists.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default listCollectionLists.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    lists: [
      {
        list_id: 'example',
        name: 'example',
        // Optional: description, account, base_collections, filters, brand,
        // webhook_url, cache_duration_hours, created_at, updated_at,
        // collection_count
      },
    ],
    // Optional: pagination, ext
  });
});
