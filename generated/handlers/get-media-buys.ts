// Follows the spec until you edit this file (stub 1904991c-cda0837293cb).
import { getMediaBuys } from '../tools/get-media-buys.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getMediaBuys.stub(async (_request, _context) => ({
  media_buys: [],
}));
