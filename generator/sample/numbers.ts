import { greatest, least, type Facts } from './facts.js';

type NumberKind = 'integer' | 'fraction';

function rangeOf(facts: Facts): { low: number; high: number } {
  return {
    low: Math.max(
      greatest(facts, 'minimum', -Infinity),
      greatest(facts, 'exclusiveMinimum', -Infinity),
    ),
    high: Math.min(least(facts, 'maximum'), least(facts, 'exclusiveMaximum')),
  };
}

/** Numbers to try, outwards from the allowed one that is nearest to zero. */
export function* numberCandidates(facts: Facts, kind: NumberKind): Generator<number> {
  const { low, high } = rangeOf(facts);
  const start = Math.min(Math.max(0, low), high);
  const divisors = facts.plain.flatMap((atom) => atom.multipleOf ?? []);
  const product = divisors.reduce((all, divisor) => all * divisor, 1);
  const steps = kind === 'integer' ? [1] : [0.5, 0.1, 0.001];
  const reach = facts.excludedValues.length + (hasDivisors(facts) ? 12 : 2);
  for (const step of new Set([...steps, ...divisors, product])) {
    const nearest = Math.round(start / step);
    for (let distance = 0; distance <= reach; distance++) {
      for (const count of [nearest + distance, nearest - distance]) {
        // Rounding drops the binary noise of 3 * 0.1, and adding zero the sign of -0.
        yield (step === 1 ? count : Number((count * step).toPrecision(15))) + 0;
      }
    }
  }
  yield* [low, high, (low + high) / 2, start * 2].filter(Number.isFinite);
}

/** Whether the candidates are sure to include a fitting number, if there is one. */
export function numbersAreExhausted(facts: Facts, kind: NumberKind): boolean {
  const { low, high } = rangeOf(facts);
  if (low >= high) return true;
  const isImplied = (divisor: number) =>
    (kind === 'integer' && divisor === 1) ||
    facts.plain.some(({ multipleOf }) => multipleOf === divisor);
  if (facts.plain.some(({ not }) => not?.multipleOf && isImplied(not.multipleOf))) return true;
  if (kind === 'fraction') {
    return facts.plain.some(({ multipleOf }) => Number.isInteger(multipleOf));
  }
  return !hasDivisors(facts) && Math.abs(Math.min(Math.max(0, low), high)) < 2 ** 52;
}

function hasDivisors({ plain }: Facts): boolean {
  return plain.some((atom) => atom.multipleOf ?? atom.not?.multipleOf);
}
