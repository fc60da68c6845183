// Follows the spec until you edit this file (stub cac7a811-7322a95a617d).
import { createMediaBuy } from '../tools/create-media-buy.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default createMediaBuy.stub(async (_request, _context) => ({
  media_buy_id: 'example',
  confirmed_at: '2027-01-01T00:00:00Z',
  revision: 1,
  packages: [],
}));
