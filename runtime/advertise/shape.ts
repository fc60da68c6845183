import type { Json, JsonObject } from '../json.js';

/**
 * What a schema says of one value, with `$ref` and `allOf` merged in. Its members are still plain
 * schemas. A shape takes every value that its schema takes, and may take more.
 */
export interface Shape {
  types?: readonly string[];
  values?: readonly Json[];
  /** Keywords that stand alone, such as `minimum` and `format`. */
  limits: JsonObject;
  /** `description`, `default` and `deprecated`. */
  notes: JsonObject;
  properties: ReadonlyMap<string, Json>;
  required: readonly string[];
  patterns: ReadonlyMap<string, Json>;
  /** The schema of the keys that neither `properties` nor `patterns` covers. */
  otherKeys?: Json;
  items?: Json;
  /** Each `anyOf` and `oneOf`, as its arms. */
  unions: readonly Json[][];
  /** The schemas that have a combinator or a conditional, which can be put in words. */
  rules: readonly JsonObject[];
  /** `dependentRequired`: the fields that each field needs beside it. */
  needs: ReadonlyMap<string, readonly string[]>;
  /** Set if `rules` are those of one release among several, and so may not hold for the value. */
  isMixed?: boolean;
  /** What only some releases demand. A value that meets it too is valid in more of them. */
  inSome?: Pick<Shape, 'limits' | 'required'>;
}

export const anyShape: Shape = {
  limits: {},
  notes: {},
  properties: new Map(),
  required: [],
  patterns: new Map(),
  unions: [],
  rules: [],
  needs: new Map(),
};

export function admits({ types }: Shape, type: string): boolean {
  return !types || types.includes(type) || (type === 'integer' && types.includes('number'));
}

function joined<Item>(first: readonly Item[], second: readonly Item[]): readonly Item[] {
  return second.length === 0 ? first : [...new Set([...first, ...second])];
}

function bothSchemas(first: Json | undefined, second: Json | undefined): Json | undefined {
  if (first === undefined || second === undefined || first === second) return first ?? second;
  return first === false || second === false ? false : { allOf: [first, second] };
}

function bothMaps(first: Shape['properties'], second: Shape['properties']): Shape['properties'] {
  if (first.size === 0 || second.size === 0) return first.size === 0 ? second : first;
  const map = new Map(first);
  for (const [key, schema] of second) map.set(key, bothSchemas(map.get(key), schema) ?? true);
  return map;
}

/** The shape of a value that has both shapes. Where they differ in a note, the first wins. */
export function both(first: Shape, second: Shape): Shape {
  const types = (first.types ?? second.types) && joined(first.types ?? [], second.types ?? []);
  const isFewer = (second.values?.length ?? Infinity) < (first.values?.length ?? Infinity);
  return {
    types: types?.filter((type) => admits(first, type) && admits(second, type)),
    values: isFewer ? second.values : first.values,
    limits: { ...second.limits, ...first.limits },
    notes: { ...second.notes, ...first.notes },
    properties: bothMaps(first.properties, second.properties),
    required: joined(first.required, second.required),
    patterns: bothMaps(first.patterns, second.patterns),
    otherKeys: bothSchemas(first.otherKeys, second.otherKeys),
    items: bothSchemas(first.items, second.items),
    unions: joined(first.unions, second.unions),
    rules: joined(first.rules, second.rules),
    needs: second.needs.size > 0 ? new Map([...second.needs, ...first.needs]) : first.needs,
    isMixed: first.isMixed ?? second.isMixed,
  };
}

/** The types and values that a union of these shapes can have. */
export function rangeOf(arms: readonly Shape[]): Shape {
  const gather = <Item>(of: (arm: Shape) => readonly Item[] | undefined) =>
    arms.every(of) ? [...new Set(arms.flatMap((arm) => of(arm) ?? []))] : undefined;
  return { ...anyShape, types: gather((arm) => arm.types), values: gather((arm) => arm.values) };
}

export function requiredByAll([first, ...others]: readonly Shape[]): string[] {
  return first?.required.filter((key) => others.every((arm) => arm.required.includes(key))) ?? [];
}

export function keysOf(maps: Shape['properties'][]): string[] {
  return [...new Set(maps.flatMap((map) => [...map.keys()]))];
}

/** The fields of an object that has one of these shapes. */
export function fieldsOfAny(arms: readonly Shape[]): Pick<Shape, 'properties' | 'required'> {
  const objects = arms.filter((arm) => admits(arm, 'object'));
  const fieldOf = (key: string): Json => {
    // An arm that does not declare a key takes any value for it, unless the arm is closed.
    const options = objects.map(({ properties, patterns, otherKeys = true }) => {
      return properties.get(key) ?? (patterns.size > 0 || otherKeys);
    });
    const distinct = new Map(options.map((option) => [JSON.stringify(option), option]));
    distinct.delete('false');
    const anyOf = [...distinct.values()].sort((a, b) => Number(a === true) - Number(b === true));
    return anyOf.length > 1 ? { anyOf } : (anyOf[0] ?? false);
  };
  const keys = keysOf(objects.map((arm) => arm.properties));
  return {
    properties: new Map(keys.map((key) => [key, fieldOf(key)])),
    required: requiredByAll(objects),
  };
}

/** The first required field of an arm that can have only one value, and that value. */
export function tagOf(
  { required, properties }: Shape,
  read: (part: Json) => Shape,
): [key: string, value: string] | undefined {
  for (const key of required) {
    const [value, ...others] = read(properties.get(key) ?? true).values ?? [];
    if (typeof value === 'string' && others.length === 0) return [key, value];
  }
  return undefined;
}

/** Whether it says more than which fields are present. */
export function isFormed({ types, properties, items, limits }: Shape): boolean {
  return Boolean(types?.length || properties.size || items || Object.keys(limits).length);
}
