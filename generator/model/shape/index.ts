import { InputError } from '../../problems.js';
import { memoize } from '../collections.js';
import type { SchemaNode } from '../types.js';
import { close, type ObjectShape } from './closing.js';
import { type Domain, domainKey, domainOf, intendedDomainOf, isScalar } from './domain.js';
import { type ListShape, listsOf } from './lists.js';
import { variantsOf } from './objects.js';
import { simplify } from './simplify.js';
import type { Term } from './terms.js';
import { type Field, isForbidden } from './variant.js';

export type { ObjectShape } from './closing.js';
export type { ListShape } from './lists.js';

/** The values at one position, as far as types can tell. The types and the guard both read it. */
export interface Shape {
  domain: Domain;
  objects: ObjectShape[];
  lists: ListShape[];
}

export const shapeOf = memoize((term: Term): Shape => {
  if (term.kind === 'named') return shapeOf(term.body);
  const domain = intendedDomainOf(term);
  const variants = domain.kinds.includes('object') ? simplify(variantsOf(term), 'asTypes') : [];
  return {
    domain,
    objects: variants.flatMap((variant) => close(variant) ?? []),
    lists: domain.kinds.includes('array') ? listsOf(term) : [],
  };
});

/** Equal for formulas that plainly have the same type. */
export const typeKey = memoize((term: Term): string => {
  const domain = domainOf(term);
  if (isScalar(domain)) return domainKey(domain);
  const isList = domain.kinds.join() === 'array' && domain.values.length === 0;
  const [list, second] = isList ? listsOf(term) : [];
  const items = list && !second && list.prefix.length === 0 && domainOf(list.items);
  return items && isScalar(items) ? `${domainKey(items)}[]` : String(term.id);
});

export function fieldKey(field: Field): string {
  return isForbidden(field) ? 'never' : `${field.required ? '' : '?'}${typeKey(field.term)}`;
}

export const objectKey = memoize(({ fields, patterns, others }: ObjectShape): string => {
  return JSON.stringify([
    [...fields].map(([key, field]) => `${key}:${fieldKey(field)}`).sort(),
    patterns.map(({ pattern, term }) => [pattern.source, term.id]),
    others?.id,
  ]);
});

const MAX_MERGED_POSITIONS = 20_000;
const MAX_NESTING = 400;

/** Stops a walk over shapes that would not end soon: recursive schemas can merge in many ways. */
export class ShapeBudget {
  #merged = 0;
  #nesting = 0;

  constructor(private readonly root: SchemaNode) {}

  spend<Result>(term: Term, visit: () => Result): Result {
    if ('terms' in term && ++this.#merged > MAX_MERGED_POSITIONS) {
      this.#refuse(`combine into more than ${MAX_MERGED_POSITIONS} different types`);
    }
    if (++this.#nesting > MAX_NESTING) this.#refuse(`nest more than ${MAX_NESTING} types deep`);
    const result = visit();
    this.#nesting--;
    return result;
  }

  #refuse(cause: string): never {
    const { file, pointer } = this.root;
    const message = `Its schemas ${cause}. Use fewer nested allOf, anyOf and oneOf.`;
    throw InputError.of([{ severity: 'error', file, pointer, message }]);
  }
}
