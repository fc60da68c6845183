// Follows the spec until you edit this file (stub 8f3cffec-6ebde7e92789).
import { exact } from 'adcp-codegen/runtime';
import { activateSignal } from '../tools/activate-signal.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default activateSignal.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    deployments: [
      {
        type: 'platform',
        platform: 'example',
        is_live: false,
        // Optional: account, activation_key, estimated_activation_duration_minutes,
        // deployed_at
      },
    ],
    // Optional: sandbox, ext
  });
});
