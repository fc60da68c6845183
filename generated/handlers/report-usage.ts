// Follows the spec until you edit this file (stub 6ef39f20-3d613cbf0e89).
import { reportUsage } from '../tools/report-usage.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default reportUsage.stub(async (_request, _context) => ({
  accepted: 0,
}));
