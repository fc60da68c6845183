// Follows the spec until you edit this file (stub 0f408c29-48cfafaccf6c).
import { updatePropertyList } from '../tools/update-property-list.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default updatePropertyList.stub(async (_request, _context) => ({
  list: { list_id: 'example', name: 'example' },
}));
