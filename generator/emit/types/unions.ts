import { domainOf, isScalar, isSubset, withoutExclusions } from '../../model/shape/domain.js';
import {
  fieldKey,
  objectKey,
  type ObjectShape,
  shapeOf,
  typeKey,
} from '../../model/shape/index.js';
import { listKey } from '../../model/shape/lists.js';
import { ANYTHING, memoize, type NamedTerm, type Term } from '../../model/shape/terms.js';
import { type Field, isForbidden, UNMENTIONED } from '../../model/shape/variant.js';
import type { Shape } from '../../model/shape/index.js';

/** The named types that a formula applies in place, the outer ones first. */
function namedWithin(term: Term): NamedTerm[] {
  const found = new Set([term]);
  for (const each of found) {
    if (each.kind === 'named') found.add(each.body);
    else if ('terms' in each) for (const inner of each.terms) found.add(inner);
  }
  return [...found].filter((each) => each.kind === 'named');
}

/** One key for each member of the union that a shape is. */
const memberKeys = memoize(({ domain, objects, lists }: Shape): string[] => [
  ...domain.kinds.filter((kind) => kind === 'string' || kind === 'number'),
  ...domain.values.map((value) => `=${JSON.stringify(value)}`),
  ...objects.map(objectKey),
  ...lists.map(listKey),
]);

/** Splits a formula's type into the named types that are wholly in it, and the rest. */
export function splitNamed(term: Term): { named: NamedTerm[]; rest: Shape } {
  const shape = shapeOf(term);
  const candidates = namedWithin(term);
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

/**
 * TypeScript lets a literal mix the keys of arms that no tag tells apart. So an arm whose schema
 * rejects other keys must name those of the others as forbidden.
 */
export function keysToForbid(arm: ObjectShape, arms: ObjectShape[]): Map<string, Field> {
  const forbidden = new Map<string, Field>();
  if (!arm.isStrict || arm.patterns.length > 0) return forbidden;
  for (const other of arms) {
    if (other === arm || differByTag(arm, other)) continue;
    for (const [key, field] of other.fields) {
      if (arm.fields.has(key) || isForbidden(field)) continue;
      forbidden.set(key, { ...UNMENTIONED, forbidden: true });
    }
  }
  return forbidden;
}

function differByTag(a: ObjectShape, b: ObjectShape): boolean {
  for (const [key, inA] of a.fields) {
    const inB = b.fields.get(key);
    if (!inA.required || !inB) continue;
    const [tagsA, tagsB] = [domainOf(inA.term), domainOf(inB.term)];
    if (tagsA.kinds.length + tagsB.kinds.length > 0) continue;
    if (!tagsA.values.some((value) => tagsB.values.includes(value))) return true;
  }
  return false;
}

/** A field's type and presence in all of the arms, if an intersection can narrow it to each. */
function sharedField(fields: Field[]): Field | undefined {
  const present = fields.filter((field) => !isForbidden(field));
  const contains = (wide: Field, narrow: Field) => {
    const domain = withoutExclusions(domainOf(wide.term));
    if (typeKey(wide.term) === typeKey(narrow.term)) return true;
    return isScalar(domain) && isSubset(domainOf(narrow.term), domain);
  };
  if (present.length === 0) return fields[0];
  const candidate = present.reduce((wide, field) => (contains(wide, field) ? wide : field));
  if (!present.every((field) => contains(candidate, field))) return undefined;
  return { ...candidate, required: fields.every(({ required }) => required) };
}

/** With fewer, the arms are easier to read in full. */
const MIN_SHARED_FIELDS = 3;

/** Rewrites `A | B` as `Shared & (A' | B')`, where that saves repeating fields. */
export function factor(arms: ObjectShape[]): { shared?: ObjectShape; arms: ObjectShape[] } {
  const [first] = arms;
  const hasTypedKeys = ({ patterns, others = ANYTHING }: ObjectShape) =>
    patterns.length > 0 || others !== ANYTHING;
  if (!first || arms.length < 2 || arms.some(hasTypedKeys)) return { arms };
  const fields = new Map<string, Field>();
  for (const key of first.fields.keys()) {
    const found = arms.flatMap((arm) => arm.fields.get(key) ?? []);
    const field = found.length === arms.length && sharedField(found);
    if (field) fields.set(key, field);
  }
  const differs = ([key, field]: [string, Field]) => {
    const shared = fields.get(key);
    return !shared || fieldKey(shared) !== fieldKey(field);
  };
  const unchanged = [...fields.keys()].filter((key) => {
    return arms.some((arm) => !differs([key, arm.fields.get(key) ?? UNMENTIONED]));
  });
  if (unchanged.length < MIN_SHARED_FIELDS) return { arms };
  return {
    shared: { fields, patterns: [], isStrict: false },
    arms: arms.map((arm) => ({ ...arm, fields: new Map([...arm.fields].filter(differs)) })),
  };
}
