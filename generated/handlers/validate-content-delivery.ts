// Follows the spec until you edit this file (stub 22828145-8c62011d41b8).
import { exact } from 'adcp-codegen/runtime';
import { validateContentDelivery } from '../tools/validate-content-delivery.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default validateContentDelivery.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    summary: {
      total_records: 0,
      passed_records: 0,
      failed_records: 0,
    },
    results: [
      {
        record_id: 'example',
        verdict: 'pass',
        // Optional: features
      },
    ],
    // Optional: ext
  });
});
