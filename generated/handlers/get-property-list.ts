// Follows the spec until you edit this file (stub cf96a11f-c0b59cd14dd7).
import { exact } from 'adcp-codegen/runtime';
import { getPropertyList } from '../tools/get-property-list.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getPropertyList.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    list: {
      list_id: 'example',
      name: 'example',
      // Optional: description, account, base_properties, filters, brand,
      // webhook_url, cache_duration_hours, created_at, updated_at,
      // property_count, pricing_options
    },
    // Optional: identifiers, pagination, resolved_at, cache_valid_until,
    // coverage_gaps, ext
  });
});
