import { mustBe } from './messages.js';
import type { Report } from './report.js';

function outOfRange(report: Report | undefined, keyword: string, words: string, limit: number) {
  return report !== undefined && mustBe(report, keyword, `${words} ${limit}`);
}

export function minimum(value: number, limit: number, report?: Report): boolean {
  return value >= limit || outOfRange(report, 'minimum', 'at least', limit);
}

export function maximum(value: number, limit: number, report?: Report): boolean {
  return value <= limit || outOfRange(report, 'maximum', 'at most', limit);
}

export function exclusiveMinimum(value: number, limit: number, report?: Report): boolean {
  return value > limit || outOfRange(report, 'exclusiveMinimum', 'more than', limit);
}

export function exclusiveMaximum(value: number, limit: number, report?: Report): boolean {
  return value < limit || outOfRange(report, 'exclusiveMaximum', 'less than', limit);
}

export function multipleOf(value: number, step: number, report?: Report): boolean {
  return isMultipleOf(value, step) || outOfRange(report, 'multipleOf', 'a multiple of', step);
}

/** Decimals of up to 15 digits survive the trip through a double. */
const exactBelow = 1e15;

/** Divides the decimals that the two numbers print as, so 4.35 is a multiple of 0.05. */
export function isMultipleOf(value: number, step: number): boolean {
  let scale = 1;
  while (scale < exactBelow && Math.round(step * scale) / scale !== step) scale *= 10;
  const wholeStep = Math.round(step * scale);
  const wholeValue = Math.round(value * scale);
  if (scale < exactBelow && wholeStep < exactBelow && Math.abs(wholeValue) < exactBelow) {
    return wholeValue / scale === value && wholeValue % wholeStep === 0;
  }
  const [digits, exponent] = toDecimal(value);
  const [stepDigits, stepExponent] = toDecimal(step);
  const shift = 10n ** BigInt(Math.abs(exponent - stepExponent));
  return (
    (exponent > stepExponent ? (digits * shift) % stepDigits : digits % (stepDigits * shift)) === 0n
  );
}

function toDecimal(value: number): [digits: bigint, exponent: number] {
  const [mantissa = '', exponent] = Math.abs(value).toExponential().split('e');
  const digits = mantissa.replace('.', '');
  return [BigInt(digits), Number(exponent) - digits.length + 1];
}
