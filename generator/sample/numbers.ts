import { greatest, least, type Constraints } from './constraints.js';

type NumberKind = 'integer' | 'fraction';

function rangeOf(constraints: Constraints): { low: number; high: number } {
  return {
    low: Math.max(
      greatest(constraints, 'minimum', -Infinity),
      greatest(constraints, 'exclusiveMinimum', -Infinity),
    ),
    high: Math.min(least(constraints, 'maximum'), least(constraints, 'exclusiveMaximum')),
  };
}

/** Numbers to try, outwards from the allowed one that is nearest to zero. */
export function* numberCandidates(constraints: Constraints, kind: NumberKind): Generator<number> {
  const { low, high } = rangeOf(constraints);
  const start = Math.min(Math.max(0, low), high);
  const divisors = constraints.plain.flatMap((atom) => atom.multipleOf ?? []);
  const product = divisors.reduce((all, divisor) => all * divisor, 1);
  const steps = kind === 'integer' ? [1] : [0.5, 0.1, 0.001];
  const reach = constraints.excludedValues.length + (hasDivisors(constraints) ? 12 : 2);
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
export function numbersAreExhausted(constraints: Constraints, kind: NumberKind): boolean {
  const { low, high } = rangeOf(constraints);
  if (low >= high) return true;
  const isImplied = (divisor: number) =>
    (kind === 'integer' && divisor === 1) ||
    constraints.plain.some(({ multipleOf }) => multipleOf === divisor);
  if (constraints.plain.some(({ not }) => not?.multipleOf && isImplied(not.multipleOf)))
    return true;
  if (kind === 'fraction') {
    return constraints.plain.some(({ multipleOf }) => Number.isInteger(multipleOf));
  }
  return !hasDivisors(constraints) && Math.abs(Math.min(Math.max(0, low), high)) < 2 ** 52;
}

function hasDivisors({ plain }: Constraints): boolean {
  return plain.some((atom) => atom.multipleOf ?? atom.not?.multipleOf);
}
