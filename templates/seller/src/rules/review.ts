import type { Decisions } from '../../generated/seller/index.js';

/**
 * Gets each new or changed creative whose assets fit its format and whose URLs are safe. Return
 * `'hold'` to leave it to the operator's command, or `{ reject: reason }`.
 */
export const reviewCreative: Decisions['reviewCreative'] = (_creative, _account) => 'approve';
