// Follows the spec until you edit this file (stub 95eb8b13-87e0ebab061a).
import { exact } from 'adcp-codegen/runtime';
import { updateContentStandards } from '../tools/update-content-standards.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default updateContentStandards.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    success: true,
    standards_id: 'example',
    // Optional: ext
  });
});
