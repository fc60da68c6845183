// Follows the spec until you edit this file (stub 818d412d-0781eb124a27).
import { listTasks } from '../tools/list-tasks.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default listTasks.stub(async (_request, _context) => ({
  query_summary: {},
  tasks: [],
  pagination: { has_more: false },
}));
