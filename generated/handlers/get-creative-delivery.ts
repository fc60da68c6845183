// Follows the spec until you edit this file (stub 15911945-6466b347ffc0).
import { getCreativeDelivery } from '../tools/get-creative-delivery.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getCreativeDelivery.stub(async (_request, _context) => ({
  reporting_period: { start: '2027-01-01T00:00:00Z', end: '2027-01-01T00:00:00Z' },
  currency: 'USD',
  creatives: [],
}));
