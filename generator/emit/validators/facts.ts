import type { Json } from '../../../runtime/json.js';
import { dereference, isAnything } from '../../model/graph.js';
import type { JsonType, SchemaNode } from '../../model/types.js';

/** A set of JSON types, one bit each. A number is an integer or a fraction. */
export type Types = number;

export const typeBits = {
  null: 1,
  boolean: 2,
  integer: 4,
  number: 4 | 8,
  string: 16,
  array: 32,
  object: 64,
} as const satisfies Record<JsonType, Types>;
export const everyType: Types = 127;

export type Primitive = string | number | boolean | null;

export function isPrimitive(value: Json): value is Primitive {
  return typeof value !== 'object' || value === null;
}

export function typeOf(value: Json): Types {
  if (value === null) return typeBits.null;
  if (Array.isArray(value)) return typeBits.array;
  if (typeof value !== 'number') return typeBits[typeof value as 'boolean' | 'string' | 'object'];
  return Number.isInteger(value) ? typeBits.integer : typeBits.number & ~typeBits.integer;
}

export function declaredTypes({ types }: SchemaNode): Types {
  return types ? types.reduce((bits, type) => bits | typeBits[type], 0) : everyType;
}

/** Whether the schema asserts nothing but these keywords. */
export function hasOnly(node: SchemaNode, ...keywords: (keyof SchemaNode)[]): boolean {
  const rest: Partial<SchemaNode> = { ...node };
  for (const keyword of keywords) rest[keyword] = undefined;
  return rest.ref === undefined && isAnything(rest as SchemaNode);
}

/** Whether the schema asserts nothing but `type`. The first test settles it for most. */
export function isTypeOnly(node: SchemaNode): boolean {
  return !(node.properties ?? node.enum ?? node.oneOf) && hasOnly(node, 'types');
}

/** Looks through bare references, and through an `allOf` that only wraps one schema. */
export function resolve(schema: SchemaNode): SchemaNode {
  const node = dereference(schema);
  const only = node.allOf?.length === 1 ? node.allOf[0] : undefined;
  if (!only || !hasOnly(node, 'allOf')) return node;
  const inner = resolve(only);
  // A name is kept, since other modules and cycles reach the schema by it.
  return node.name !== undefined && inner.name === undefined ? node : inner;
}

/** What holds for every value that a schema accepts. It may say less than is so, never more. */
export interface Facts {
  types: Types;
  /** The value is one of these. */
  values?: ReadonlySet<Primitive>;
  /** The rest holds if the value is an object. */
  required: ReadonlySet<string>;
  /** The schemas that always apply to it. */
  members: readonly SchemaNode[];
}

const noKeys = new Set<string>();
const known = new WeakMap<SchemaNode, Facts>();

export function factsOf(node: SchemaNode): Facts {
  let facts = known.get(node);
  if (!facts) known.set(node, (facts = gather(node)));
  return facts;
}

export function alwaysApplied({ ref, allOf = [] }: SchemaNode): SchemaNode[] {
  return ref ? [ref, ...allOf] : allOf;
}

function gather(node: SchemaNode): Facts {
  const literals = node.const ? [node.const.value] : node.enum;
  let facts: Facts = {
    types: node.never ? 0 : declaredTypes(node),
    values: literals?.every(isPrimitive) ? new Set(literals) : undefined,
    required: node.required ? new Set(node.required) : noKeys,
    members: [node],
  };
  for (const member of alwaysApplied(node)) facts = both(facts, factsOf(member));
  for (const arms of [node.anyOf, node.oneOf]) {
    if (arms?.length) facts = both(facts, commonTo(arms.map(factsOf)));
  }
  return facts;
}

function both(left: Facts, right: Facts): Facts {
  return {
    types: left.types & right.types,
    values: intersect(left.values, right.values),
    required: new Set([...left.required, ...right.required]),
    members: [...new Set([...left.members, ...right.members])],
  };
}

function commonTo(arms: readonly Facts[]): Facts {
  const required = [...(arms[0]?.required ?? [])];
  return {
    types: arms.reduce((bits, arm) => bits | arm.types, 0),
    values: arms.every((arm) => arm.values)
      ? new Set(arms.flatMap((arm) => [...(arm.values ?? [])]))
      : undefined,
    required: new Set(required.filter((key) => arms.every((arm) => arm.required.has(key)))),
    members: [],
  };
}

type Values = ReadonlySet<Primitive> | undefined;

function intersect(left: Values, right: Values): Values {
  return left && right ? new Set([...left].filter((value) => right.has(value))) : (left ?? right);
}

/** The only values that a field can have; an empty set if it must be absent. */
export function fieldValues(facts: Facts, key: string): Values {
  let values: Values;
  for (const member of facts.members) {
    if (forbids(member, key)) return new Set();
    const field = member.properties?.get(key);
    if (field) values = intersect(values, factsOf(field).values);
  }
  return values;
}

function forbids(node: SchemaNode, key: string): boolean {
  const rest = node.patternProperties ? undefined : node.additionalProperties;
  const field = node.properties?.get(key) ?? rest;
  return field?.never ?? (node.not !== undefined && follows(node.not, key));
}

/** Whether every object that has `key` matches the schema. */
function follows(node: SchemaNode, key: string): boolean {
  if (node.anyOf) return node.anyOf.some((arm) => follows(arm, key)) && hasOnly(node, 'anyOf');
  return node.required?.length === 1 && node.required[0] === key && hasOnly(node, 'required');
}

/** Whether no value of these types can match both. */
export function areDisjoint(left: Facts, right: Facts, types: Types): boolean {
  const shared = left.types & right.types & types;
  if (shared === 0 || intersect(left.values, right.values)?.size === 0) return true;
  if (shared !== typeBits.object) return false;
  return [...left.required, ...right.required].some(
    (key) => intersect(fieldValues(left, key), fieldValues(right, key))?.size === 0,
  );
}

/** A key that every object inherits cannot be read as `value.key`. */
export function isInherited(key: string): boolean {
  return inheritedKeys.has(key);
}

const inheritedKeys = new Set(
  `constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf
  __proto__ __defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__`.split(/\s+/),
);

export interface Tag {
  key: string;
  /** For each value of the tag, the indexes of the only arms that can match an object with it. */
  arms: Map<Primitive, number[]>;
}

/** The field that tells the arms apart best, of those that every arm requires and enumerates. */
export function findTag(arms: readonly SchemaNode[]): Tag | undefined {
  const facts = arms.map(factsOf);
  let best: Tag | undefined;
  let smallestGroup = arms.length;
  for (const key of commonTo(facts).required) {
    const values = facts.map((arm) => fieldValues(arm, key));
    if (isInherited(key) || values.includes(undefined)) continue;
    const tag: Tag = { key, arms: new Map() };
    let largestGroup = 0;
    for (const [index, choices = []] of values.entries()) {
      for (const value of choices) {
        const group = [...(tag.arms.get(value) ?? []), index];
        tag.arms.set(value, group);
        largestGroup = Math.max(largestGroup, group.length);
      }
    }
    if (largestGroup < smallestGroup) [best, smallestGroup] = [tag, largestGroup];
  }
  return best;
}
