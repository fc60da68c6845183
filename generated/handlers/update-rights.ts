// Follows the spec until you edit this file (stub 08daeb2c-bfaf51a3ccf0).
import { exact } from 'adcp-codegen/runtime';
import { updateRights } from '../tools/update-rights.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default updateRights.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    rights_id: 'example',
    terms: {
      pricing_option_id: 'example',
      amount: 0,
      currency: 'USD',
      uses: ['likeness'],
      // Optional: period, impression_cap, overage_cpm, start_date, end_date,
      // exclusivity
    },
    // Optional: generation_credentials, rights_constraint, paused,
    // implementation_date, ext
  });
});
