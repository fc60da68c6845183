// Follows the spec until you edit this file (stub 1c27967b-377a027c4a73).
import { getCollectionList } from '../tools/get-collection-list.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getCollectionList.stub(async (_request, _context) => ({
  list: { list_id: 'example', name: 'example' },
}));
