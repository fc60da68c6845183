// Follows the spec until you edit this file (stub 4e9afea2-688c0111ad99).
import { exact } from 'adcp-codegen/runtime';
import { listCreatives } from '../tools/list-creatives.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default listCreatives.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    query_summary: {
      total_matching: 0,
      returned: 0,
      // Optional: filters_applied, sort_applied
    },
    pagination: {
      has_more: false,
      // Optional: cursor, total_count
    },
    creatives: [
      {
        creative_id: 'example',
        name: 'example',
        format_id: {
          agent_url: 'https://example.com',
          id: 'example',
          // Optional: duration_ms
        },
        status: 'processing',
        created_date: '2027-01-01T00:00:00Z',
        updated_date: '2027-01-01T00:00:00Z',
        // Optional: account, format_option_ref, assets, tags, concept_id,
        // concept_name, variables, assignments, snapshot,
        // snapshot_unavailable_reason, items, pricing_options, purge, and 1 more
      },
    ],
    // Optional: format_summary, status_summary, errors, sandbox, ext
  });
});
