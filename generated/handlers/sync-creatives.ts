// Follows the spec until you edit this file (stub 45bc2475-644db96f45cc).
import { exact } from 'adcp-codegen/runtime';
import { syncCreatives } from '../tools/sync-creatives.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default syncCreatives.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    creatives: [
      {
        creative_id: 'example',
        action: 'created',
        // Optional: account, status, platform_id, changes, errors, warnings,
        // preview_url, expires_at, assigned_to, assignment_errors
      },
    ],
    // Optional: dry_run, sandbox, ext
  });
});
