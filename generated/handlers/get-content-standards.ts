// Follows the spec until you edit this file (stub cbfeaba5-9fd74eda90d1).
import { exact } from 'adcp-codegen/runtime';
import { getContentStandards } from '../tools/get-content-standards.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getContentStandards.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    standards_id: 'example',
    // Optional: ext
  });
});
