// Follows the spec until you edit this file (stub c65e955e-f530fac5e7a2).
import { listCreatives } from '../tools/list-creatives.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default listCreatives.stub(async (_request, _context) => ({
  query_summary: { total_matching: 0, returned: 0 },
  pagination: { has_more: false },
  creatives: [],
}));
