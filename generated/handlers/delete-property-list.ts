// Follows the spec until you edit this file (stub 3a988257-2e7667edb7b2).
import { exact } from 'adcp-codegen/runtime';
import { deletePropertyList } from '../tools/delete-property-list.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default deletePropertyList.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    deleted: false,
    list_id: 'example',
    // Optional: ext
  });
});
