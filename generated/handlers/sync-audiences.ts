// Follows the spec until you edit this file (stub 4906aa5c-6fa0daa369ee).
import { syncAudiences } from '../tools/sync-audiences.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default syncAudiences.stub(async (_request, _context) => ({
  audiences: [],
}));
