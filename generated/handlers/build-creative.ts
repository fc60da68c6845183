// Follows the spec until you edit this file (stub 9d671d79-0120e5298e42).
import { buildCreative } from '../tools/build-creative.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default buildCreative.stub(async (_request, _context) => ({
  creative_manifest: { assets: {}, format_id: { agent_url: 'https://example.com', id: 'example' } },
}));
