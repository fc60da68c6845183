// Follows the spec until you edit this file (stub 2bf18d70-43d2e9da794e).
import { exact } from 'adcp-codegen/runtime';
import { getTaskStatus } from '../tools/get-task-status.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getTaskStatus.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    task_id: 'example',
    task_type: 'create_media_buy',
    protocol: 'media-buy',
    created_at: '2027-01-01T00:00:00Z',
    updated_at: '2027-01-01T00:00:00Z',
    // Optional: completed_at, has_webhook, progress, error, history, result,
    // ext
  });
});
