// Follows the spec until you edit this file (stub b5f1990f-53fa6bdc4972).
import { exact } from 'adcp-codegen/runtime';
import { createContentStandards } from '../tools/create-content-standards.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default createContentStandards.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    standards_id: 'example',
    // Optional: ext
  });
});
