// Follows the spec until you edit this file (stub f4b788d7-71559df73e56).
import { createCollectionList } from '../tools/create-collection-list.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default createCollectionList.stub(async (_request, _context) => ({
  list: { list_id: 'example', name: 'example' },
  auth_token: 'example',
}));
