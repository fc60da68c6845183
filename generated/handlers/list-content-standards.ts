// Follows the spec until you edit this file (stub 98454a04-125c3f23ef3f).
import { exact } from 'adcp-codegen/runtime';
import { listContentStandards } from '../tools/list-content-standards.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default listContentStandards.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    standards: [
      {
        standards_id: 'example',
        // Optional: name, countries_all, channels_any, languages_any, policies,
        // calibration_exemplars, pricing_options, ext
      },
    ],
    // Optional: pagination, ext
  });
});
