// Follows the spec until you edit this file (stub c5866b2f-89b0e3ac489a).
import { getPropertyList } from '../tools/get-property-list.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getPropertyList.stub(async (_request, _context) => ({
  list: { list_id: 'example', name: 'example' },
}));
