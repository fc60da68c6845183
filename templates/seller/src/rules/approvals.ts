import type { Decisions } from '../../generated/seller/index.js';

/**
 * With a real ad server, a new account waits until you vouch for its buyer and operator (`buyer
 * allow`). To look at every one yourself, make this `pending_approval`.
 */
export const firstStatus: Decisions['firstStatus'] = (_account) => 'active';

/** A guarantee commits your inventory, so a person decides. */
export const needsApproval: Decisions['needsApproval'] = (product, _account) =>
  product.delivery_type === 'guaranteed';
