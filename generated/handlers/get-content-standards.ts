// Follows the spec until you edit this file (stub c594048b-fd5a9a72f4f2).
import { getContentStandards } from '../tools/get-content-standards.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getContentStandards.stub(async (_request, _context) => ({
  standards_id: 'example',
}));
