// Follows the spec until you edit this file (stub 2dc6e3c4-cdae4f69abf8).
import { siGetOffering } from '../tools/si-get-offering.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default siGetOffering.stub(async (_request, _context) => ({
  available: false,
}));
