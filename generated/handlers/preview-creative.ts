// Follows the spec until you edit this file (stub 80dd6383-197cb9397a55).
import { previewCreative } from '../tools/preview-creative.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default previewCreative.stub(async (_request, _context) => ({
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
        },
      ],
      input: { name: 'example' },
    },
  ],
}));
