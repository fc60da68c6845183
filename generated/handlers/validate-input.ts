// Follows the spec until you edit this file (stub 7c8ba800-64db8980d06f).
import { validateInput } from '../tools/validate-input.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default validateInput.stub(async (_request, _context) => ({
  results: [],
}));
