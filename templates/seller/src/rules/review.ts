import type { Decisions } from '../../generated/seller/index.js';

/**
 * Gets each new or changed creative whose assets fit its format and whose URLs are safe. Return
 * `'hold'` to leave it to the operator's command, or `{ reject: reason }`.
 */
export const reviewCreative: Decisions['reviewCreative'] = (_creative, _account) => 'approve';

/** Buyers plan by this: make it true if the review above ever holds a creative. */
export const holdsCreatives = false;
