import { roundMoney, sumMoney } from '../base/money.js';
import { flightOf, lengthOf, type Line, type MediaBuy, stopOf } from './buy.js';

/** What a guarantee's `cancellation_policy` charges for all that the buyer gave up of a package. */
export function feeOf(line: Line, buy: MediaBuy): number {
  const { shortNotice: was, terms, spend } = line;
  const fee = terms.cancellation_policy?.cancellation_fee;
  if (!was || !fee) return 0;

  const shareOf = (left: number | undefined, whole: number | undefined) =>
    whole && left !== undefined ? left / whole : 1;
  const [stop, flight] = [stopOf(line, buy), flightOf(line, buy)];
  const kept =
    stop?.canceled_by === 'buyer' && stop.canceled_at < flight.end
      ? 0
      : Math.min(
          shareOf(line.package.budget, was.budget),
          shareOf(lengthOf(flight), was.flightMs),
          // A goal of 0 is no goal.
          shareOf(line.package.impressions || undefined, was.impressions),
        );
  // What is delivered is paid for as such, and never again as a fee.
  const unspent = sumMoney([was.budget, -(spend?.amount ?? 0)], buy.currency);
  const givenUp = Math.min(was.budget * (1 - kept), unspent);
  if (givenUp <= 0 || fee.type === 'none') return 0;

  const rate = fee.type === 'percent_remaining' ? fee.rate : 1;
  return roundMoney(fee.type === 'fixed_fee' ? fee.amount : givenUp * rate, buy.currency);
}

export function totalFees(buy: MediaBuy): number {
  const fees = buy.lines.map((line) => feeOf(line, buy));
  return sumMoney(fees, buy.currency);
}
