// Follows the spec until you edit this file (stub 08eb7d02-641bd1c11d2c).
import { exact } from 'adcp-codegen/runtime';
import { searchBrands } from '../tools/search-brands.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default searchBrands.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    brands: [
      {
        brand_id: 'example',
        house: {
          domain: 'example.com',
          name: 'example',
        },
        names: [
          {
            example: 'example',
          },
        ],
        // Optional: description, industries, keller_type, logos, rights
      },
    ],
    // Optional: pagination, ext
  });
});
