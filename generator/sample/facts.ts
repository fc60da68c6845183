import type { Json } from '../../runtime/json.js';
import { equal } from '../../runtime/validation/index.js';
import type { JsonType, Pattern, SchemaNode } from '../model/types.js';
import type { Atoms } from './atoms.js';
import { matches } from './pattern.js';

/** JSON's types, with numbers split so that no two kinds overlap. */
export type Kind = Exclude<JsonType, 'number'> | 'fraction';

/** In the order in which a schema that allows several is sampled. */
const allKinds: Kind[] = ['object', 'string', 'integer', 'fraction', 'boolean', 'array', 'null'];
const arraysFirst = [...new Set<Kind>(['array', ...allKinds])];

/** What the plain atoms of a conjunction say together. */
export interface Facts extends Atoms {
  kinds: Kind[];
  /** The only values allowed, if there is an `enum` or a `const`. */
  values?: Json[];
  excludedValues: Json[];
  required: Set<string>;
}

export function factsOf({ plain, rules }: Atoms): Facts {
  const facts: Facts = { plain, rules, kinds: allKinds, excludedValues: [], required: new Set() };
  for (const atom of plain) {
    const { types, not } = atom;
    if (atom.never) facts.kinds = [];
    if (types) facts.kinds = facts.kinds.filter((kind) => allows(types, kind));
    if (not?.types) facts.kinds = facts.kinds.filter((kind) => !allows(not.types ?? [], kind));
    if (not?.enum) facts.excludedValues = facts.excludedValues.concat(not.enum);
    if (atom.enum) facts.values = common(facts.values, atom.enum);
    if (atom.const) facts.values = common(facts.values, [atom.const.value]);
    for (const key of atom.required ?? []) facts.required.add(key);
  }
  // With no `type`, a schema that describes items is meant for arrays.
  if (facts.kinds === allKinds && plain.some((atom) => atom.items ?? atom.prefixItems)) {
    facts.kinds = arraysFirst;
  }
  facts.values &&= facts.values.filter((value) => facts.kinds.includes(kindOf(value)));
  return facts;
}

export function allows(types: JsonType[], kind: Kind): boolean {
  if (kind === 'fraction') return types.includes('number');
  return types.includes(kind) || (kind === 'integer' && types.includes('number'));
}

function common(known: Json[] | undefined, values: Json[]): Json[] {
  return known ? known.filter(memberOf(values)) : values;
}

export function isAmong(values: readonly Json[], value: Json): boolean {
  return typeof value === 'object' ? values.some((it) => equal(value, it)) : values.includes(value);
}

/** `isAmong`, for asking about many values. */
export function memberOf(values: readonly Json[]): (value: Json) => boolean {
  const scalars = new Set(values);
  return (value) => (typeof value === 'object' ? isAmong(values, value) : scalars.has(value));
}

export function kindOf(value: Json): Kind {
  if (value === null) return 'null';
  if (typeof value === 'number') return Number.isInteger(value) ? 'integer' : 'fraction';
  if (typeof value === 'object') return Array.isArray(value) ? 'array' : 'object';
  return typeof value === 'string' ? 'string' : 'boolean';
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
