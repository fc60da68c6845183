// Follows the spec until you edit this file (stub fa4c7623-399859c33c76).
import { updateMediaBuy } from '../tools/update-media-buy.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default updateMediaBuy.stub(async (_request, _context) => ({
  media_buy_id: 'example',
  revision: 1,
}));
