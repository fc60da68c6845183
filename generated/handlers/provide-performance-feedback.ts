// Follows the spec until you edit this file (stub 517e6059-25edd0efc3cf).
import { providePerformanceFeedback } from '../tools/provide-performance-feedback.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default providePerformanceFeedback.stub(async (_request, _context) => ({
  success: true,
}));
