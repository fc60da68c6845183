import { domainOf } from './domain.js';
import { simplify } from './simplify.js';
import { evaluator } from './terms.js';
import { loosen, merge, type Variant, variantsOfLeaf } from './variant.js';

/** Past this many variants, a further choice is loosened rather than multiplied out. */
const MAX_VARIANTS = 32;
/** Most combinations contradict themselves, so more than the limit are tried. */
const MAX_COMBINATIONS = 1024;

function product(choices: Variant[][]): Variant[] {
  const base = merge(choices.filter(({ length }) => length === 1).flat());
  const open = choices.filter(({ length }) => length !== 1);
  // Unions that declare their own fields say the most, so they get the room first.
  const isUnion = (choice: Variant[]) => choice.every(({ closes }) => closes);
  const ordered = [...open.filter(isUnion), ...open.filter((choice) => !isUnion(choice))];
  return ordered.reduce(multiply, base ? [base] : []);
}

function multiply(variants: Variant[], choice: Variant[]): Variant[] {
  const combine = (arms: Variant[]) =>
    variants.flatMap((variant) => arms.flatMap((arm) => merge([variant, arm]) ?? []));
  const limit = Math.max(MAX_VARIANTS, variants.length, choice.length);
  if (variants.length * choice.length <= Math.max(MAX_COMBINATIONS, limit)) {
    const combined = simplify(combine(choice), 'exactly');
    if (combined.length <= limit) return combined;
  }
  return combine([loosen(choice)]);
}

/** The variants of the objects that a formula accepts. */
export const variantsOf = evaluator<Variant[]>({
  leaf: (leaf) => (domainOf(leaf).kinds.includes('object') ? variantsOfLeaf(leaf) : []),
  all: product,
  any: (choices) => [...new Set(choices.flat())],
});
