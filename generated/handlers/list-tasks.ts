// Follows the spec until you edit this file (stub edfeb80e-9996c1218151).
import { exact } from 'adcp-codegen/runtime';
import { listTasks } from '../tools/list-tasks.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default listTasks.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    query_summary: {
      // Optional: total_matching, returned, domain_breakdown, status_breakdown,
      // filters_applied, sort_applied
    },
    tasks: [
      {
        task_id: 'example',
        task_type: 'create_media_buy',
        domain: 'media-buy',
        status: 'submitted',
        created_at: '2027-01-01T00:00:00Z',
        updated_at: '2027-01-01T00:00:00Z',
        // Optional: completed_at, has_webhook
      },
    ],
    pagination: {
      has_more: false,
      // Optional: cursor, total_count
    },
    // Optional: ext
  });
});
