// Follows the spec until you edit this file (stub 956f6ced-ad876bd82ed5).
import { exact } from 'adcp-codegen/runtime';
import { updateCollectionList } from '../tools/update-collection-list.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default updateCollectionList.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    list: {
      list_id: 'example',
      name: 'example',
      // Optional: description, account, base_collections, filters, brand,
      // webhook_url, cache_duration_hours, created_at, updated_at,
      // collection_count
    },
    // Optional: ext
  });
});
