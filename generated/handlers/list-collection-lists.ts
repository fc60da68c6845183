// Follows the spec until you edit this file (stub 0a1f8827-e81a395077fb).
import { listCollectionLists } from '../tools/list-collection-lists.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default listCollectionLists.stub(async (_request, _context) => ({
  lists: [],
}));
