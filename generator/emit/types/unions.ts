import { excludesByTag } from '../../model/analysis/tags.js';
import { memoize, reachable } from '../../model/collections.js';
import { objectKey, type ObjectShape, type Shape, shapeOf } from '../../model/shape/index.js';
import { listKey } from '../../model/shape/lists.js';
import { taggedArmOf } from '../../model/shape/tagged-arm.js';
import type { NamedTerm, Term } from '../../model/shape/terms.js';
import { type Field, isForbidden, UNMENTIONED } from '../../model/shape/variant.js';
import { suggestionsOf } from './literals.js';

/** The named types that a formula applies in place, the outer ones first. */
function namedWithin(term: Term): NamedTerm[] {
  const partsOf = (each: Term) =>
    each.kind === 'named' ? [each.body] : 'terms' in each ? each.terms : [];
  return [...reachable([term], partsOf)].filter((each) => each.kind === 'named');
}

/** One key for each member of the union that a shape is. */
const memberKeys = memoize(({ domain, objects, lists }: Shape): string[] => [
  ...domain.kinds.filter((kind) => kind === 'string' || kind === 'number'),
  ...domain.values.map((value) => `=${JSON.stringify(value)}`),
  ...objects.map(objectKey),
  ...lists.map(listKey),
]);

/** Splits a formula's type, or a part of it, into the named types wholly in it and the rest. */
export function splitNamed(term: Term, shape: Shape): { named: NamedTerm[]; rest: Shape } {
  const count = ({ objects, lists }: Shape) => objects.length + lists.length;
  const fieldCounts = new Set(shape.objects.map(({ fields }) => fields.size));
  // Keys are slow to make, so the types that plainly differ are ruled out first.
  const candidates = namedWithin(term).filter((candidate) => {
    const inner = shapeOf(candidate);
    const hidesSuggestions =
      inner.domain.kinds.includes('string') &&
      suggestionsOf(candidate).length < suggestionsOf(term).length;
    return (
      !hidesSuggestions &&
      count(inner) <= count(shape) &&
      inner.objects.every(({ fields }) => fieldCounts.has(fields.size))
    );
  });
  if (candidates.length === 0) return { named: [], rest: shape };
  const members = new Set(memberKeys(shape));
  const left = new Set(members);
  const named = candidates.filter((candidate) => {
    const keys = memberKeys(shapeOf(candidate));
    if (!keys.every((key) => members.has(key))) return false;
    return keys.filter((key) => left.delete(key)).length > 0;
  });
  const { domain, objects, lists } = shape;
  const rest: Shape = {
    domain: {
      ...domain,
      kinds: domain.kinds.filter((kind) => left.has(kind)),
      values: domain.values.filter((value) => left.has(`=${JSON.stringify(value)}`)),
    },
    objects: objects.filter((object) => left.has(objectKey(object))),
    lists: lists.filter((list) => left.has(listKey(list))),
  };
  return { named, rest };
}

/** Each arm lists the keys of all the others, so a longer union goes without. */
const MAX_EXCLUDING_ARMS = 32;

/**
 * TypeScript lets a literal mix the keys of arms that no tag tells apart. So an arm whose schema
 * rejects other keys must name those of the others as forbidden.
 */
export function keysToForbid(arm: ObjectShape, arms: ObjectShape[]): Map<string, Field> {
  const forbidden = new Map<string, Field>();
  if (!arm.isStrict || arm.patterns.length > 0 || arms.length > MAX_EXCLUDING_ARMS)
    return forbidden;
  for (const other of arms) {
    if (other === arm || excludesByTag(taggedArmOf(arm), taggedArmOf(other))) continue;
    for (const [key, field] of other.fields) {
      if (arm.fields.has(key) || isForbidden(field)) continue;
      forbidden.set(key, { ...UNMENTIONED, forbidden: true });
    }
  }
  return forbidden;
}
