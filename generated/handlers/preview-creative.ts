// Follows the spec until you edit this file (stub a7e197e8-1dfba35e61b0).
import { exact } from 'adcp-codegen/runtime';
import { previewCreative } from '../tools/preview-creative.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default previewCreative.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    response_type: 'single',
    previews: [
      {
        preview_id: 'example',
        renders: [
          {
            render_id: 'example',
            output_format: 'url',
            preview_url: 'https://example.com',
            role: 'example',
            // Optional: dimensions, embedding
          },
        ],
        input: {
          name: 'example',
          // Optional: macros, context_description
        },
      },
    ],
    // Optional: interactive_url, expires_at, ext
  });
});
