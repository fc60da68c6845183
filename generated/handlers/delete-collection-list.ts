// Follows the spec until you edit this file (stub e45a0ac5-be3556ac6946).
import { deleteCollectionList } from '../tools/delete-collection-list.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default deleteCollectionList.stub(async (_request, _context) => ({
  deleted: false,
  list_id: 'example',
}));
