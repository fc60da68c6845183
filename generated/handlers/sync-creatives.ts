// Follows the spec until you edit this file (stub 21f10ca4-2e77a3532242).
import { syncCreatives } from '../tools/sync-creatives.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default syncCreatives.stub(async (_request, _context) => ({
  creatives: [],
}));
