export function sum<Item>(items: readonly Item[], of: (item: Item) => number | undefined): number {
  const total = items.reduce((soFar, item) => soFar + (of(item) ?? 0), 0);
  return tidy(total);
}

/** Drops the noise of binary fractions, so that 0.1 and 0.2 add up to 0.3. */
export function tidy(amount: number): number {
  return Number(amount.toFixed(6));
}
