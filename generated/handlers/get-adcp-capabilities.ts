// Follows the spec until you edit this file (stub a6855be6-2aab9074f03a).
import { exact } from 'adcp-codegen/runtime';
import { getAdcpCapabilities } from '../tools/get-adcp-capabilities.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getAdcpCapabilities.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    adcp: {
      major_versions: [1],
      idempotency: {
        supported: true,
        replay_ttl_seconds: 3600,
        // Optional: in_flight_max_seconds, account_id_is_opaque
      },
      // Optional: supported_versions, build_version
    },
    supported_protocols: ['media_buy'],
    // Optional: account, media_buy, signals, governance,
    // sponsored_intelligence, brand, creative, request_signing,
    // webhook_signing, identity, measurement, compliance_testing, specialisms, and 7 more
  });
});
