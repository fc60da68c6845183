// Follows the spec until you edit this file (stub 607dfc9f-deffd16d9da6).
import { exact } from 'adcp-codegen/runtime';
import { getCollectionList } from '../tools/get-collection-list.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getCollectionList.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    list: {
      list_id: 'example',
      name: 'example',
      // Optional: description, account, base_collections, filters, brand,
      // webhook_url, cache_duration_hours, created_at, updated_at,
      // collection_count
    },
    // Optional: collections, pagination, resolved_at, cache_valid_until,
    // coverage_gaps, ext
  });
});
