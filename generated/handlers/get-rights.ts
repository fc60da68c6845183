// Follows the spec until you edit this file (stub 4fd08572-5b963482cd67).
import { exact } from 'adcp-codegen/runtime';
import { getRights } from '../tools/get-rights.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getRights.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    rights: [
      {
        rights_id: 'example',
        brand_id: 'example',
        name: 'example',
        available_uses: ['likeness'],
        pricing_options: [
          {
            pricing_option_id: 'example',
            model: 'cpm',
            price: 0,
            currency: 'USD',
            uses: ['likeness'],
            // Optional: period, impression_cap, overage_cpm, description, ext
          },
        ],
        // Optional: description, right_type, match_score, match_reasons, countries,
        // excluded_countries, exclusivity_status, content_restrictions,
        // preview_assets
      },
    ],
    // Optional: excluded, ext
  });
});
