// Follows the spec until you edit this file (stub 661fde5c-a19e5f3fdae4).
import { updateCollectionList } from '../tools/update-collection-list.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default updateCollectionList.stub(async (_request, _context) => ({
  list: { list_id: 'example', name: 'example' },
}));
