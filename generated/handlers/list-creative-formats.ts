// Follows the spec until you edit this file (stub 0f964c95-f2267ae7ccff).
import { exact } from 'adcp-codegen/runtime';
import { listCreativeFormats } from '../tools/list-creative-formats.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default listCreativeFormats.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    formats: [
      {
        format_id: {
          agent_url: 'https://example.com',
          id: 'example',
          // Optional: duration_ms
        },
        name: 'example',
        // Optional: description, example_url, accepts_parameters, renders, assets,
        // delivery, supported_macros, format_card, accessibility,
        // supported_disclosure_positions, disclosure_capabilities, and 3 more
      },
    ],
    // Optional: source, creative_agents, errors, pagination, sandbox, ext
  });
});
