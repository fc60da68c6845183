import type { Decisions } from '../../generated/seller/index.js';

/**
 * Everyone gets the catalogue's products and prices. For a rate card, return copies with other
 * `pricing_options` when `visit.account` has one. Grant an operator's rate
 * only if `operatorVerified`.
 */
export const priceProducts: Decisions['priceProducts'] = (products, _visit) => products;
