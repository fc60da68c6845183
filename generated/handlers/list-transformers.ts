// Follows the spec until you edit this file (stub 3f4d44d1-dcbbeface005).
import { exact } from 'adcp-codegen/runtime';
import { listTransformers } from '../tools/list-transformers.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default listTransformers.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    transformers: [
      {
        transformer_id: 'example',
        name: 'example',
        output_format_ids: [
          {
            agent_url: 'https://example.com',
            id: 'example',
            // Optional: duration_ms
          },
        ],
        // Optional: description, metadata, voice_synthesis_ref, input_format_ids,
        // params, pricing_options, multiplicity
      },
    ],
    // Optional: errors, pagination, ext
  });
});
