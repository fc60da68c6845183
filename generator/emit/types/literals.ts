import type { JSONSchema } from 'json-schema-to-typescript';
import type { Json } from '../../../runtime/json.js';
import { memoize } from '../../model/collections.js';
import { type Domain, domainOf } from '../../model/shape/domain.js';
import type { NamedTerm, Term } from '../../model/shape/terms.js';
import type { SchemaNode } from '../../model/types.js';
import { commentText } from '../source.js';
import { withNotes } from './forms.js';

/** An arm of a union that lists its values. `named` is the type that holds it, if that is an enum. */
interface Listing {
  values: Json[];
  node: SchemaNode;
  named?: NamedTerm;
}

const listingsOf = memoize((whole: Term): Listing[] => {
  const listings: Listing[] = [];
  const seen = new Set<Term>();
  const visit = (term: Term, isArm: boolean, named?: NamedTerm): void => {
    if (seen.has(term)) return;
    seen.add(term);
    const { kinds, values } = domainOf(term);
    if (term.kind === 'named') {
      visit(term.body, isArm, named ?? (isArm && kinds.length === 0 ? term : undefined));
    } else if ('terms' in term) {
      for (const inner of term.terms) visit(inner, isArm || term.kind === 'any', named);
    } else if (isArm && term.kind === 'holds' && term.role === 'define') {
      if (term.node.enum ?? term.node.const) listings.push({ values, node: term.node, named });
    }
  };
  visit(whole, false);
  return listings;
});

const isString = (value: Json) => typeof value === 'string';

/** The strings that a union lists beside an arm that takes any string. */
export function suggestionsOf(term: Term): Json[] {
  if (!domainOf(term).kinds.includes('string')) return [];
  return [...new Set(listingsOf(term).flatMap(({ values }) => values.filter(isString)))];
}

/** The members of a formula's type that are no objects or arrays. `domain` is what to print. */
export function scalars(
  term: Term,
  domain: Domain,
  refer: (named: NamedTerm) => JSONSchema,
): JSONSchema[] {
  const isBoolean = domain.values.includes(true) && domain.values.includes(false);
  const suggestions = domain.kinds.includes('string') ? suggestionsOf(term) : [];
  const left = new Set([...domain.values, ...suggestions]);
  for (const value of isBoolean ? [null, true, false] : [null]) left.delete(value);

  const members: JSONSchema[] = [];
  for (const { values, node, named } of left.size > 0 ? listingsOf(term) : []) {
    const whole = named && domainOf(named).values;
    const note = node.description ?? node.title;
    if (whole?.every((value) => left.has(value) && isString(value))) {
      for (const value of whole) left.delete(value);
      if (named && whole.length > 0) members.push(refer(named));
    } else if (note) {
      const own = values.filter((value) => left.delete(value));
      if (own.length > 0) members.push(withNotes({ enum: own }, commentText(note)));
    }
  }
  if (left.size > 0) members.push({ enum: [...left] });
  if (domain.kinds.includes('string')) {
    // TypeScript would reduce `'a' | string` to `string`, and the editor would not offer `'a'`.
    const string = { tsType: 'string' };
    members.push(suggestions.length > 0 ? { allOf: [string, { tsType: '{}' }] } : string);
  }
  if (domain.kinds.includes('number')) members.push({ tsType: 'number' });
  if (isBoolean) members.push({ tsType: 'boolean' });
  if (domain.values.includes(null)) members.push({ tsType: 'null' });
  return members;
}
