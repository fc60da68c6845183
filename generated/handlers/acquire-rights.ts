// Follows the spec until you edit this file (stub 0aac867e-a4fd9977e306).
import { exact } from 'adcp-codegen/runtime';
import { acquireRights } from '../tools/acquire-rights.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default acquireRights.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    rights_id: 'example',
    rights_status: 'acquired',
    brand_id: 'example',
    terms: {
      pricing_option_id: 'example',
      amount: 0,
      currency: 'USD',
      uses: ['likeness'],
      // Optional: period, impression_cap, overage_cpm, start_date, end_date,
      // exclusivity
    },
    generation_credentials: [
      {
        provider: 'example',
        rights_key: 'example',
        uses: ['likeness'],
        // Optional: expires_at, endpoint, ext
      },
    ],
    rights_constraint: {
      rights_id: 'example',
      rights_agent: {
        url: 'https://example.com',
        id: 'example',
      },
      uses: ['likeness'],
      // Optional: valid_from, valid_until, countries, excluded_countries,
      // impression_cap, right_type, approval_status, verification_url, ext
    },
    // Optional: restrictions, disclosure, approval_webhook,
    // usage_reporting_url, ext
  });
});
