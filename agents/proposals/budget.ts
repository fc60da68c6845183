import { sumMoney } from '../base/money.js';

interface Bounds {
  min?: number;
  max?: number;
}

/** The seller converts no money, so a sum in another currency says nothing. */
export function amountIn(
  currency: string | undefined,
  money: { amount: number; currency?: string } | undefined,
): number | undefined {
  return (money?.currency ?? currency) === currency ? money?.amount : undefined;
}

/** The bounds of a total. The criteria's range is binding, and a constraint counts within it. */
export function boundsOf(range: Bounds = {}, constraint: Bounds = {}): Bounds {
  return {
    min: constraint.min === undefined ? range.min : clamp(constraint.min, range),
    max: constraint.max === undefined ? range.max : clamp(constraint.max, range),
  };
}

export function clamp(amount: number, { min = 0, max = Infinity }: Bounds): number {
  return Math.min(Math.max(amount, min), max);
}

export function isWithin(
  range: (Bounds & { currency: string }) | undefined,
  parts: { budget: number }[],
): boolean {
  if (!range) return true;
  const budgets = parts.map(({ budget }) => budget);
  const total = sumMoney(budgets, range.currency);
  return (range.min ?? 0) <= total && total <= (range.max ?? Infinity);
}
