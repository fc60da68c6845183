// Follows the spec until you edit this file (stub 3e7ff877-226cf5a57004).
import { listCreativeFormats } from '../tools/list-creative-formats.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default listCreativeFormats.stub(async (_request, _context) => ({
  formats: [],
}));
