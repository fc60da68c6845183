// Follows the spec until you edit this file (stub ef1b2b02-27fdb653fc46).
import { createPropertyList } from '../tools/create-property-list.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default createPropertyList.stub(async (_request, _context) => ({
  list: { list_id: 'example', name: 'example' },
  auth_token: 'example',
}));
