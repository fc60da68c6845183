// Follows the spec until you edit this file (stub ebf44550-8368eb9aeb82).
import { syncCatalogs } from '../tools/sync-catalogs.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default syncCatalogs.stub(async (_request, _context) => ({
  catalogs: [],
}));
