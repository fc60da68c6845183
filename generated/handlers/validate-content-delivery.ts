// Follows the spec until you edit this file (stub 80198491-1b14efd5ddc1).
import { validateContentDelivery } from '../tools/validate-content-delivery.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default validateContentDelivery.stub(async (_request, _context) => ({
  summary: { total_records: 0, passed_records: 0, failed_records: 0 },
  results: [],
}));
