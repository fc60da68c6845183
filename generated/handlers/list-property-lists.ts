// Follows the spec until you edit this file (stub c4c348eb-ff1b70becf36).
import { listPropertyLists } from '../tools/list-property-lists.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default listPropertyLists.stub(async (_request, _context) => ({
  lists: [],
}));
