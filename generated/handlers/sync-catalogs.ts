// Follows the spec until you edit this file (stub e64aceab-1b31d238f1c3).
import { exact } from 'adcp-codegen/runtime';
import { syncCatalogs } from '../tools/sync-catalogs.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default syncCatalogs.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    catalogs: [
      {
        catalog_id: 'example',
        action: 'created',
        item_count: 0,
        // Optional: platform_id, items_approved, items_pending, items_rejected,
        // item_issues, last_synced_at, next_fetch_at, changes, errors, warnings
      },
    ],
    // Optional: dry_run, sandbox, ext
  });
});
