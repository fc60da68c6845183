import { append } from '../../model/collections.js';
import { domainOf, isScalar, isSubset, withoutExclusions } from '../../model/shape/domain.js';
import {
  fieldKey,
  objectKey,
  type ObjectShape,
  shapeOf,
  typeKey,
} from '../../model/shape/index.js';
import { all, ANYTHING, type Term } from '../../model/shape/terms.js';
import { type Field, isForbidden } from '../../model/shape/variant.js';

/** With fewer, the arms are easier to read in full. */
const MIN_SHARED_FIELDS = 3;

/** An index signature with a type would also apply to the fields on the other side of an `&`. */
function hasTypedKeys({ patterns, others = ANYTHING }: ObjectShape): boolean {
  return patterns.length > 0 || others !== ANYTHING;
}

/** Whether `wide & narrow` is just `narrow`. That fails for two kinds of object or array. */
function narrows(narrow: Field, wide: Field): boolean {
  if (isForbidden(narrow) || fieldKey(wide) === fieldKey(narrow)) return true;
  if (isForbidden(wide)) return false;
  if (typeKey(wide.term) === typeKey(narrow.term)) return true;
  const domain = withoutExclusions(domainOf(wide.term));
  return isScalar(domain) && isSubset(domainOf(narrow.term), domain);
}

/** What `arm` adds to `base`. The fields that it repeats leave their notes to the base. */
function difference(arm: ObjectShape, base: ObjectShape): ObjectShape {
  const fields = new Map<string, Field>();
  for (const [key, field] of arm.fields) {
    const known = base.fields.get(key);
    if (!known) fields.set(key, field);
    else if (fieldKey(known) !== fieldKey(field)) {
      const sources = field.sources.filter((source) => !known.sources.includes(source));
      fields.set(key, { ...field, sources });
    }
  }
  return { ...arm, fields };
}

function widest(fields: Field[]): Field | undefined {
  const candidate = fields.reduce((wide, field) => (narrows(field, wide) ? wide : field));
  if (!fields.every((field) => narrows(field, candidate))) return undefined;
  const sources = candidate.sources.filter((source) => {
    return fields.every((field) => field.sources.includes(source));
  });
  return { ...candidate, sources, required: fields.every(({ required }) => required) };
}

/** Rewrites `A | B` as `Shared & (A' | B')`, where that saves repeating fields. */
export function factor(arms: ObjectShape[]): { shared: ObjectShape; arms: ObjectShape[] } | null {
  const [first] = arms;
  if (!first || arms.length < 2 || arms.some(hasTypedKeys)) return null;
  const fields = new Map<string, Field>();
  let saved = 0;
  for (const key of first.fields.keys()) {
    const found = arms.flatMap((arm) => arm.fields.get(key) ?? []);
    const field = found.length === arms.length && widest(found);
    if (!field) continue;
    fields.set(key, field);
    if (found.some((each) => fieldKey(each) === fieldKey(field))) saved++;
  }
  if (saved < MIN_SHARED_FIELDS) return null;
  const shared = { fields, patterns: [], isStrict: false };
  return { shared, arms: arms.map((arm) => difference(arm, shared)) };
}

/** Groups the arms that have the same keys, which may be worth factoring among themselves. */
export function alike(arms: ObjectShape[]): ObjectShape[][] {
  const groups = new Map<string, ObjectShape[]>();
  for (const arm of arms) append(groups, JSON.stringify([...arm.fields.keys()].sort()), arm);
  return [...groups.values()];
}

/** The part of a formula that is likely to be a type elsewhere too. */
function baseOf(term: Term): Term | undefined {
  if (term.kind !== 'all') return undefined;
  const branch = term.terms.findIndex((part) => part.kind === 'holds' && part.role !== 'define');
  if (branch > 0) return all(term.terms.slice(0, branch));
  return term.terms.find((part) => part.kind === 'named');
}

/** Rewrites a type with additions as `Base & (A | B)`, if that is the very same type. */
export function extension(term: Term): { base: Term; arms: ObjectShape[] } | null {
  const base = baseOf(term);
  if (!base || ![term, base].every(isOnlyObjects)) return null;
  const [objects, bases] = [shapeOf(term).objects, shapeOf(base).objects];
  const additions = new Map<string, { arm: ObjectShape; bases: Set<ObjectShape> }>();
  for (const object of objects) {
    const origin = bases.find((each) => isExtensionOf(object, each));
    if (!origin) return null;
    const arm = difference(object, origin);
    const addition = additions.get(objectKey(arm)) ?? { arm, bases: new Set() };
    additions.set(objectKey(arm), addition);
    addition.bases.add(origin);
  }
  const found = [...additions.values()];
  if (found.length === 0 || found.some((each) => each.bases.size < bases.length)) return null;
  return { base, arms: found.map(({ arm }) => arm) };
}

function isOnlyObjects(term: Term): boolean {
  const { domain, objects } = shapeOf(term);
  return domain.kinds.join() === 'object' && !domain.values.length && !objects.some(hasTypedKeys);
}

function isExtensionOf(object: ObjectShape, base: ObjectShape): boolean {
  if (object.others !== base.others) return false;
  for (const [key, wide] of base.fields) {
    const field = object.fields.get(key);
    if (!field || (wide.required && !field.required) || !narrows(field, wide)) return false;
  }
  return true;
}
