import { type Decisions, hasTag } from '../../generated/seller/index.js';

/**
 * Gets each new or changed creative whose assets fit its format and whose URLs are safe. Return
 * `'hold'` to leave it to the staff, or `{ reject: reason }`. A tag (HTML, a script or VAST) can
 * show or run anything, so a person looks at it first. Nothing of a sandbox account is ever shown.
 */
export const reviewCreative: Decisions['reviewCreative'] = (creative, account) =>
  hasTag(creative) && !account.sandbox ? 'hold' : 'approve';

/** Buyers plan by this: whether the review above ever holds a creative. */
export const holdsCreatives = process.env.ADCP_SANDBOX !== '1';
