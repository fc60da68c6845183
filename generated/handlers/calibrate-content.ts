// Follows the spec until you edit this file (stub 01d90cf3-4725243ac03c).
import { calibrateContent } from '../tools/calibrate-content.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default calibrateContent.stub(async (_request, _context) => ({
  verdict: 'pass',
}));
