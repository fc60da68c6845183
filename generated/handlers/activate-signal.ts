// Follows the spec until you edit this file (stub 3199c687-32b089409096).
import { activateSignal } from '../tools/activate-signal.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default activateSignal.stub(async (_request, _context) => ({
  deployments: [],
}));
