import { sum, tidy } from '../base/numbers.js';

/** Splits an amount in proportion to the weights, in whole cents, with nothing left over. */
export function split(amount: number, weights: number[]): number[] {
  const total = sum(weights, (weight) => weight);
  const shares = weights.map(
    (weight) =>
      Math.floor(tidy(amount * (total ? weight / total : 1 / weights.length) * 100)) / 100,
  );
  const rest = amount - sum(shares, (share) => share);
  return shares.map((share, index) => (index === 0 ? tidy(share + rest) : share));
}
