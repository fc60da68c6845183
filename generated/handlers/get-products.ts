// Follows the spec until you edit this file (stub 437df9d1-6d75d1d29b4d).
import { getProducts } from '../tools/get-products.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getProducts.stub(async (_request, _context) => ({
  products: [],
  cache_scope: 'public',
}));
