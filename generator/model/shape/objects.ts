import { domainOf } from './domain.js';
import { simplify } from './simplify.js';
import { evaluator } from './terms.js';
import { loosen, merge, type Variant, variantsOfLeaf } from './variant.js';

/** Past this many variants, a further choice is loosened rather than multiplied out. */
const MAX_VARIANTS = 32;
/** Most combinations contradict themselves, so more than the limit are tried. */
const MAX_COMBINATIONS = 1024;

/** Only this many choices are tried, since each one copies every variant. */
const MAX_CHOICES = 48;

function product(choices: Variant[][]): Variant[] {
  const base = merge(choices.filter(({ length }) => length === 1).flat());
  const open = choices.filter(({ length }) => length !== 1);
  if (!base || open.some(({ length }) => length === 0)) return [];
  // Unions that declare their own fields say the most, so they get the room first.
  // One that is past the limit by itself would find none later.
  const isUnion = (choice: Variant[]) =>
    choice.length > MAX_VARIANTS / 2 || choice.every(({ closes }) => closes);
  const ordered = [...open.filter(isUnion), ...open.filter((choice) => !isUnion(choice))];
  let variants = [base];
  const loosened: Variant[] = [];
  for (const [index, choice] of ordered.entries()) {
    const multiplied = index < MAX_CHOICES && multiply(variants, choice);
    if (multiplied) variants = multiplied;
    else loosened.push(loosen(choice));
  }
  if (loosened.length === 0) return variants;
  return combine(variants, [merge(loosened) ?? []].flat());
}

function combine(variants: Variant[], choice: Variant[]): Variant[] {
  return variants.flatMap((variant) => choice.flatMap((arm) => merge([variant, arm]) ?? []));
}

/** Gives `undefined` if the result would be too long. */
function multiply(variants: Variant[], choice: Variant[]): Variant[] | undefined {
  const limit = Math.max(MAX_VARIANTS, variants.length, choice.length);
  if (variants.length * choice.length > Math.max(MAX_COMBINATIONS, limit)) return undefined;
  const combined = simplify(combine(variants, choice), 'exactly');
  return combined.length <= limit ? combined : undefined;
}

/** The variants of the objects that a formula accepts. */
export const variantsOf = evaluator<Variant[]>({
  leaf: (leaf) => (domainOf(leaf).kinds.includes('object') ? variantsOfLeaf(leaf) : []),
  all: product,
  any: (choices) => [...new Set(choices.flat())],
});
