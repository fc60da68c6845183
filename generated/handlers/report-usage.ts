// Follows the spec until you edit this file (stub 912973b9-7075052fa6b0).
import { exact } from 'adcp-codegen/runtime';
import { reportUsage } from '../tools/report-usage.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default reportUsage.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    accepted: 0,
    // Optional: errors, sandbox, ext
  });
});
