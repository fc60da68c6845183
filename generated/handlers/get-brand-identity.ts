// Follows the spec until you edit this file (stub 0f15cf42-453e69b03d7a).
import { exact } from 'adcp-codegen/runtime';
import { getBrandIdentity } from '../tools/get-brand-identity.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getBrandIdentity.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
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
    // Optional: description, industries, keller_type, logos, colors, fonts,
    // visual_guidelines, tone, tagline, voice_synthesis, assets, rights,
    // available_fields, ext
  });
});
