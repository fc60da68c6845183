// Follows the spec until you edit this file (stub 9eb62071-32ba49a2ff03).
import { getMediaBuyArtifacts } from '../tools/get-media-buy-artifacts.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getMediaBuyArtifacts.stub(async (_request, _context) => ({
  media_buy_id: 'example',
  artifacts: [],
}));
