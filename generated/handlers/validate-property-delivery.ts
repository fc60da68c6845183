// Follows the spec until you edit this file (stub a9363c7a-a3ba9bdf971a).
import { validatePropertyDelivery } from '../tools/validate-property-delivery.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default validatePropertyDelivery.stub(async (_request, _context) => ({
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
  results: [],
  validated_at: '2027-01-01T00:00:00Z',
}));
