// Follows the spec until you edit this file (stub 2a8998be-b3e19f251a58).
import { searchBrands } from '../tools/search-brands.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default searchBrands.stub(async (_request, _context) => ({
  brands: [],
}));
