// Follows the spec until you edit this file (stub ee315d32-dcee353f4b29).
import { exact } from 'adcp-codegen/runtime';
import { updatePropertyList } from '../tools/update-property-list.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default updatePropertyList.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    list: {
      list_id: 'example',
      name: 'example',
      // Optional: description, account, base_properties, filters, brand,
      // webhook_url, cache_duration_hours, created_at, updated_at,
      // property_count, pricing_options
    },
    // Optional: ext
  });
});
