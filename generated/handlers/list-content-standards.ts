// Follows the spec until you edit this file (stub f194dda7-d5716104c2a8).
import { listContentStandards } from '../tools/list-content-standards.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default listContentStandards.stub(async (_request, _context) => ({
  standards: [],
}));
