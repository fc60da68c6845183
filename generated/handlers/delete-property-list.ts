// Follows the spec until you edit this file (stub 75549650-b4c7b2b31632).
import { deletePropertyList } from '../tools/delete-property-list.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default deletePropertyList.stub(async (_request, _context) => ({
  deleted: false,
  list_id: 'example',
}));
