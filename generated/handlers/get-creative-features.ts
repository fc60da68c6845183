// Follows the spec until you edit this file (stub f2c293f3-77759ac8cbed).
import { getCreativeFeatures } from '../tools/get-creative-features.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getCreativeFeatures.stub(async (_request, _context) => ({
  results: [],
}));
