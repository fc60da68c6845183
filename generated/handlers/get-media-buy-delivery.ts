// Follows the spec until you edit this file (stub 900943f9-36354c7845f2).
import { getMediaBuyDelivery } from '../tools/get-media-buy-delivery.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getMediaBuyDelivery.stub(async (_request, _context) => ({
  reporting_period: { start: '2027-01-01T00:00:00Z', end: '2027-01-01T00:00:00Z' },
  currency: 'USD',
  media_buy_deliveries: [],
}));
