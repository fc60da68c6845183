// Follows the spec until you edit this file (stub da19e283-f0d90d06c111).
import { exact } from 'adcp-codegen/runtime';
import { calibrateContent } from '../tools/calibrate-content.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default calibrateContent.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    verdict: 'pass',
    // Optional: confidence, explanation, features, ext
  });
});
