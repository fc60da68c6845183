// Follows the spec until you edit this file (stub 5452fe63-594394952344).
import { getTaskStatus } from '../tools/get-task-status.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getTaskStatus.stub(async (_request, _context) => ({
  task_id: 'example',
  task_type: 'create_media_buy',
  protocol: 'media-buy',
  created_at: '2027-01-01T00:00:00Z',
  updated_at: '2027-01-01T00:00:00Z',
}));
