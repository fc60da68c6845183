// Follows the spec until you edit this file (stub 5805c816-5feadbb27c05).
import { getSignals } from '../tools/get-signals.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getSignals.stub(async (_request, _context) => ({
  signals: [],
  cache_scope: 'public',
}));
