// Follows the spec until you edit this file (stub 6598f9b5-603567b94854).
import { exact } from 'adcp-codegen/runtime';
import { providePerformanceFeedback } from '../tools/provide-performance-feedback.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default providePerformanceFeedback.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    success: true,
    // Optional: sandbox, ext
  });
});
