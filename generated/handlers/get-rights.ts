// Follows the spec until you edit this file (stub 5cf83f27-c368c836dc1f).
import { getRights } from '../tools/get-rights.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getRights.stub(async (_request, _context) => ({
  rights: [],
}));
