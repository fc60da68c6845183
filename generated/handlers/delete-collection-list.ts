// Follows the spec until you edit this file (stub 6d8e434b-eb5b19d3b5f5).
import { exact } from 'adcp-codegen/runtime';
import { deleteCollectionList } from '../tools/delete-collection-list.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default deleteCollectionList.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    deleted: false,
    list_id: 'example',
    // Optional: ext
  });
});
