/*
 * Amounts are stored and sent as AdCP has them, in major units: 12.5 is twelve dollars fifty. All
 * arithmetic is done here, in whole minor units, so that no sum gains or loses a cent.
 */

/** In minor units, this still fits a safe integer. */
export const MAX_AMOUNT = 1e12;

type Rounding = 'round' | 'floor' | 'ceil';

const digitsByCurrency = new Map<string, number>();

/** 2 for USD, 0 for JPY, 3 for KWD. */
export function digitsOf(currency: string): number {
  let digits = digitsByCurrency.get(currency);
  if (digits === undefined) {
    const format = new Intl.NumberFormat('en', { style: 'currency', currency });
    digits = format.resolvedOptions().maximumFractionDigits ?? 2;
    digitsByCurrency.set(currency, digits);
  }
  return digits;
}

export function toMinor(amount: number, currency: string, rounding: Rounding = 'round'): number {
  const units = amount * 10 ** digitsOf(currency);
  if (Number.isInteger(units)) return units;
  // 1.1 * 100 is 110.00000000000001, which must not be rounded up to 111.
  return Math[rounding](Number(units.toPrecision(15)));
}

export function fromMinor(units: number, currency: string): number {
  return units / 10 ** digitsOf(currency);
}

export function roundMoney(amount: number, currency: string, rounding?: Rounding): number {
  return fromMinor(toMinor(amount, currency, rounding), currency);
}

/** Whether the amount can be paid: 500.005 USD and 10.5 JPY cannot. */
export function isPayable(amount: number, currency: string): boolean {
  const [below, above] = [toMinor(amount, currency, 'floor'), toMinor(amount, currency, 'ceil')];
  return Math.abs(amount) <= MAX_AMOUNT && below === above;
}

/** To subtract, pass a negative amount. */
export function sumMoney(amounts: readonly number[], currency: string): number {
  const units = amounts.reduce((total, amount) => total + toMinor(amount, currency), 0);
  return fromMinor(units, currency);
}

/** Shares in proportion to the weights, which add up to the amount. The first takes the rest. */
export function splitMoney(amount: number, weights: readonly number[], currency: string): number[] {
  const units = toMinor(amount, currency);
  const whole = weights.reduce((total, weight) => total + weight, 0);
  const shares = weights.map((weight) =>
    toMinor(amount * (whole ? weight / whole : 1 / weights.length), currency, 'floor'),
  );
  const rest = shares.reduce((left, share) => left - share, units);
  return shares.map((share, index) => fromMinor(index === 0 ? share + rest : share, currency));
}

/** For messages: "1250.50 USD", and "1250 USD" where there are no cents. */
export function moneyText(amount: number, currency: string): string {
  const rounded = roundMoney(amount, currency);
  return `${rounded.toFixed(Number.isInteger(rounded) ? 0 : digitsOf(currency))} ${currency}`;
}
