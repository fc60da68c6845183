// Follows the spec until you edit this file (stub a34c8b39-95e21828d560).
import { exact } from 'adcp-codegen/runtime';
import { validatePropertyDelivery } from '../tools/validate-property-delivery.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default validatePropertyDelivery.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    list_id: 'example',
    summary: {
      total_records: 0,
      total_impressions: 0,
      compliant_records: 0,
      compliant_impressions: 0,
      non_compliant_records: 0,
      non_compliant_impressions: 0,
      not_covered_records: 0,
      not_covered_impressions: 0,
      unidentified_records: 0,
      unidentified_impressions: 0,
    },
    results: [
      {
        identifier: {
          type: 'domain',
          value: 'example',
        },
        status: 'compliant',
        impressions: 0,
        // Optional: record_id, features, authorization, ext
      },
    ],
    validated_at: '2027-01-01T00:00:00Z',
    // Optional: compliant, aggregate, authorization_summary, list_resolved_at,
    // ext
  });
});
