// Follows the spec until you edit this file (stub 67c689ea-2e6dc4dcf817).
import { getAdcpCapabilities } from '../tools/get-adcp-capabilities.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getAdcpCapabilities.stub(async (_request, _context) => ({
  adcp: { major_versions: [1], idempotency: { supported: true, replay_ttl_seconds: 3600 } },
  supported_protocols: ['media_buy'],
}));
