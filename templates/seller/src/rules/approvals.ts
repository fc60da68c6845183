import type { Decisions } from '../../generated/seller/index.js';

/** The caller holds a key of yours, so it may buy at once. For a credit check, use `pending_approval`. */
export const firstStatus: Decisions['firstStatus'] = (_account) => 'active';

/** A guarantee commits your inventory, so a person decides. */
export const needsApproval: Decisions['needsApproval'] = (product, _account) =>
  product.delivery_type === 'guaranteed';
