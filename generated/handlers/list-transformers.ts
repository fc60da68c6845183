// Follows the spec until you edit this file (stub 164d9901-24dbe6f379ec).
import { listTransformers } from '../tools/list-transformers.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default listTransformers.stub(async (_request, _context) => ({
  transformers: [],
}));
