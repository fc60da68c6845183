import type { Json } from '../../runtime/json.js';
import {
  declaredTypes,
  everyType,
  hasType,
  isAmong,
  kindOf,
  type Kind,
} from '../model/analysis/json-types.js';
import type { TaggedArm } from '../model/analysis/tags.js';
import type { Pattern, SchemaNode } from '../model/types.js';
import { type Atoms, atomsOf } from './atoms.js';
import { matches } from './pattern.js';

/** In the order in which a schema that allows several is sampled. */
export const allKinds: Kind[] = [
  'object',
  'string',
  'integer',
  'fraction',
  'boolean',
  'array',
  'null',
];
const arraysFirst = [...new Set<Kind>(['array', ...allKinds])];

/** What the plain atoms of a conjunction say together. */
export interface Constraints extends Atoms {
  kinds: Kind[];
  /** The only values allowed, if there is an `enum` or a `const`. */
  values?: Json[];
  excludedValues: Json[];
  required: Set<string>;
}

export function constraintsOf({ plain, rules }: Atoms): Constraints {
  const constraints: Constraints = {
    plain,
    rules,
    kinds: allKinds,
    excludedValues: [],
    required: new Set(),
  };
  for (const atom of plain) {
    const { not } = atom;
    const admitted = declaredTypes(atom) & ~(not?.types ? declaredTypes(not) : 0);
    if (atom.types || admitted !== everyType) {
      constraints.kinds = constraints.kinds.filter((kind) => hasType(admitted, kind));
    }
    if (not?.enum) constraints.excludedValues = constraints.excludedValues.concat(not.enum);
    if (atom.enum) constraints.values = common(constraints.values, atom.enum);
    if (atom.const) constraints.values = common(constraints.values, [atom.const.value]);
    for (const key of atom.required ?? []) constraints.required.add(key);
  }
  // With no `type`, a schema that describes items is meant for arrays.
  if (constraints.kinds === allKinds && plain.some((atom) => atom.items ?? atom.prefixItems)) {
    constraints.kinds = arraysFirst;
  }
  constraints.values &&= constraints.values.filter((value) =>
    constraints.kinds.includes(kindOf(value)),
  );
  return constraints;
}

function common(known: Json[] | undefined, values: Json[]): Json[] {
  return known ? known.filter(memberOf(values)) : values;
}

/** `isAmong`, for asking about many values. */
export function memberOf(values: readonly Json[]): (value: Json) => boolean {
  const scalars = new Set(values);
  return (value) => (typeof value === 'object' ? isAmong(values, value) : scalars.has(value));
}

type Limit = `${'min' | 'max'}${'imum' | 'Length' | 'Items' | 'Properties'}`;
export type Bound = Limit | `exclusive${'Minimum' | 'Maximum'}`;

/** The greatest of the lower bounds. */
export function greatest({ plain }: Atoms, keyword: Bound, floor = 0): number {
  return plain.reduce((bound, atom) => Math.max(bound, atom[keyword] ?? floor), floor);
}

/** The least of the upper bounds. */
export function least({ plain }: Atoms, keyword: Bound): number {
  return plain.reduce((bound, atom) => Math.min(bound, atom[keyword] ?? Infinity), Infinity);
}

export function patternsOf({ plain }: Atoms): Pattern[] {
  return plain.flatMap((atom) => atom.pattern ?? []);
}

/** The keys that `properties` names, in the order written. */
export function namedKeys({ plain }: Atoms): Set<string> {
  return new Set(plain.flatMap((atom) => [...(atom.properties?.keys() ?? [])]));
}

/** Every schema that applies to the value of an object's field. */
export function fieldSchemas({ plain }: Atoms, key: string): SchemaNode[] {
  const schemas: SchemaNode[] = [];
  for (const atom of plain) {
    const before = schemas.length;
    const named = atom.properties?.get(key);
    if (named) schemas.push(named);
    for (const { pattern, schema } of atom.patternProperties ?? []) {
      if (matches(pattern, key)) schemas.push(schema);
    }
    if (schemas.length === before && atom.additionalProperties) {
      schemas.push(atom.additionalProperties);
    }
  }
  return schemas;
}

/** Every schema that applies to an array's item. */
export function itemSchemas({ plain }: Atoms, index: number): SchemaNode[] {
  return plain.flatMap((atom) => atom.prefixItems?.[index] ?? atom.items ?? []);
}

export function prefixLength({ plain }: Atoms): number {
  return plain.reduce((length, atom) => Math.max(length, atom.prefixItems?.length ?? 0), 0);
}

/** An arm's tags: those of the keys whose fields list their values. */
export function tagsOf(
  constraints: Constraints,
  keys: Iterable<string> = constraints.required,
): TaggedArm {
  const tags = new Map<string, Json[]>();
  for (const key of keys) {
    const { values } = constraintsOf(atomsOf(fieldSchemas(constraints, key)));
    if (values) tags.set(key, values);
  }
  return { required: new Set(tags.keys()), valuesOf: (key) => tags.get(key) };
}

/** The fields that can have only one value, required or not, each with that value in a list. */
export function constantFields(constraints: Constraints): [key: string, values: Json[]][] {
  const tags = tagsOf(constraints, namedKeys(constraints));
  return Array.from(tags.required, (key): [string, Json[]] => [
    key,
    [...tags.valuesOf(key)!],
  ]).filter(([, values]) => values.length === 1);
}
