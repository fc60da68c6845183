// Follows the spec until you edit this file (stub 4eb45ef5-6c97e5bcf7d6).
import { updateContentStandards } from '../tools/update-content-standards.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default updateContentStandards.stub(async (_request, _context) => ({
  success: true,
  standards_id: 'example',
}));
