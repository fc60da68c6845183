// Follows the spec until you edit this file (stub 71529732-cc47b8e3bd99).
import { createContentStandards } from '../tools/create-content-standards.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default createContentStandards.stub(async (_request, _context) => ({
  standards_id: 'example',
}));
