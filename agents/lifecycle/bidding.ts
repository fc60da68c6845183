import type { BiddingPolicy } from '../spec/index.js';
import { refuse, refuseAny } from '../base/errors.js';
import type { Line } from '../model/buy.js';

export function checkPolicy(policy: BiddingPolicy | null | undefined, path: string): void {
  if (policy) refuseAny(policy, ['cost_per', 'roas'], `${path}bidding.`);
}

/** The bid that the ad server gets. A ceiling is bid in full, and `automatic` bids the floor. */
export function bidUnder(
  policy: BiddingPolicy | undefined,
  { pricing }: Line,
  path: string,
): number | undefined {
  const bid = policy?.bid_amount ?? policy?.max_bid;
  if (pricing.fixed_price === undefined)
    return bid ?? ('floor_price' in pricing ? pricing.floor_price : undefined);
  if (bid !== undefined && bid < pricing.fixed_price) {
    refuse(
      'INVALID_REQUEST',
      `The price is fixed at ${pricing.fixed_price} ${pricing.currency}.`,
      `${path}bidding`,
    );
  }
  return undefined;
}
