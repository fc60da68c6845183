// Follows the spec until you edit this file (stub 3e25225f-94da608b23fe).
import { exact } from 'adcp-codegen/runtime';
import { validateInput } from '../tools/validate-input.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default validateInput.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    results: [
      {
        target: {
          kind: 'canonical',
          id: 'example',
        },
        result_kind: 'validated_pass',
      },
    ],
  });
});
