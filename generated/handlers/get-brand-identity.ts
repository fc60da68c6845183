// Follows the spec until you edit this file (stub 39ca625d-d12e0d3b4ab3).
import { getBrandIdentity } from '../tools/get-brand-identity.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getBrandIdentity.stub(async (_request, _context) => ({
  brand_id: 'example',
  house: { domain: 'example.com', name: 'example' },
  names: [],
}));
