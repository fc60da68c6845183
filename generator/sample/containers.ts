import type { Json, JsonObject } from '../../runtime/json.js';
import type { SchemaNode } from '../model/types.js';
import { derive, exclusion, type Atoms } from './atoms.js';
import {
  fieldSchemas,
  greatest,
  itemSchemas,
  least,
  namedKeys,
  prefixLength,
  type Constraints,
} from './constraints.js';
import { satisfies } from './satisfies.js';
import type { Search } from './search.js';

/** The most items or fields that the sampler puts into one array or object. */
const maxSize = 10_000;

/** An object with the required fields, and as few others as `minProperties` allows. */
export function buildObject(constraints: Constraints, search: Search): JsonObject | undefined {
  const size = Math.max(greatest(constraints, 'minProperties'), constraints.required.size);
  if (size > least(constraints, 'maxProperties')) return undefined;
  if (size > maxSize) return search.markIncomplete();

  const fields = new Map<string, Json>();
  const add = (key: string): boolean => {
    if (!nameSchemas(constraints).every((schema) => satisfies(schema, key))) return false;
    const value = search.value(fieldSchemas(constraints, key), key);
    if (value !== undefined) fields.set(key, value);
    return value !== undefined;
  };
  if (![...constraints.required].every(add)) return undefined;
  if (fields.size < size) {
    for (const key of spareKeys(constraints, search, size)) {
      if (!fields.has(key) && add(key) && fields.size === size) break;
    }
  }
  return fields.size < size ? search.markIncomplete() : Object.fromEntries(fields);
}

function nameSchemas({ plain }: Atoms): SchemaNode[] {
  return plain.flatMap((atom) => atom.propertyNames ?? []);
}

/** Keys that an object might take: the named ones, then `count` of each kind of unnamed one. */
export function* spareKeys(
  constraints: Constraints,
  search: Search,
  count: number,
): Generator<string> {
  yield* namedKeys(constraints);
  const kinds = constraints.plain.flatMap((atom) =>
    (atom.patternProperties ?? []).map(({ pattern }) => [derive(atom, { pattern })]),
  );
  for (const kind of [...kinds, []]) {
    const taken: string[] = [];
    while (taken.length < count) {
      const key = unnamedKey(constraints, search, kind, taken);
      if (key === undefined) break;
      taken.push(key);
      yield key;
    }
  }
}

/** A key that `properties` does not name, and that `propertyNames` and the `wishes` accept. */
export function unnamedKey(
  atoms: Atoms,
  search: Search,
  wishes: SchemaNode[],
  taken: string[] = [],
): string | undefined {
  const origin = atoms.plain[0] ?? wishes[0];
  if (!origin) return undefined;
  const key = search.value([
    derive(origin, { types: ['string'] }),
    exclusion(origin, { enum: [...namedKeys(atoms), ...taken] }),
    ...nameSchemas(atoms),
    ...wishes,
  ]);
  return typeof key === 'string' ? key : undefined;
}

/** The shortest array, with an item of its own for each one that `contains` asks for. */
export function buildArray(
  constraints: Constraints,
  search: Search,
  name: string,
): Json[] | undefined {
  const min = greatest(constraints, 'minItems');
  const max = least(constraints, 'maxItems');
  if (min > max) return undefined;
  const wanted = constraints.rules.flatMap(({ contains, minContains = 1 }) =>
    contains ? [{ contains, missing: minContains }] : [],
  );
  if (wanted.some(({ missing }) => missing > max)) return undefined;
  if (min > maxSize || wanted.some(({ missing }) => missing > maxSize))
    return search.markIncomplete();

  const unique = constraints.plain.find((atom) => atom.uniqueItems);
  const items: Json[] = [];
  while (items.length < min || wanted.some(({ missing }) => missing > 0)) {
    if (items.length === max) return search.markIncomplete();
    const schemas = itemSchemas(constraints, items.length);
    const isRestricted = unique && items.length > 0;
    if (isRestricted) schemas.push(exclusion(unique, { enum: [...items] }));
    const wish = wanted.find(({ missing }) => missing > 0)?.contains;
    let item = wish && search.value([...schemas, wish], name);
    if (item === undefined && (!wish || items.length < prefixLength(constraints))) {
      item = search.value(schemas, name);
    }
    // After an earlier choice, or past a prefix, a failure may be this function's own doing.
    const isProof = !isRestricted && (!wish || prefixLength(constraints) === 0);
    if (item === undefined) return isProof ? undefined : search.markIncomplete();
    items.push(item);
    for (const entry of wanted) if (satisfies(entry.contains, item)) entry.missing--;
  }
  return items;
}
