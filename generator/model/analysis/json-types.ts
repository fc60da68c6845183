import type { Json } from '../../../runtime/json.js';
import { equal } from '../../../runtime/validation/equality.js';
import type { JsonType, SchemaNode } from '../types.js';

/** JSON's types, with numbers split so that no two kinds overlap. */
export type Kind = Exclude<JsonType, 'number'> | 'fraction';

/** A set of kinds, one bit each. */
export type Types = number;

export const typeBits = {
  null: 1,
  boolean: 2,
  integer: 4,
  fraction: 8,
  number: 4 | 8,
  string: 16,
  array: 32,
  object: 64,
} as const satisfies Record<JsonType | Kind, Types>;
export const everyType: Types = 127;

export type Primitive = string | number | boolean | null;

export function isPrimitive(value: Json): value is Primitive {
  return typeof value !== 'object' || value === null;
}

export function isAmong(values: readonly Json[], value: Json): boolean {
  return typeof value === 'object' ? values.some((it) => equal(value, it)) : values.includes(value);
}

export function kindOf(value: Json): Kind {
  if (value === null) return 'null';
  if (typeof value === 'number') return Number.isInteger(value) ? 'integer' : 'fraction';
  if (typeof value === 'object') return Array.isArray(value) ? 'array' : 'object';
  return typeof value === 'string' ? 'string' : 'boolean';
}

/** What a schema's own keywords admit, leaving aside its values and the schemas that it applies. */
export function declaredTypes({ types, never }: Pick<SchemaNode, 'types' | 'never'>): Types {
  if (never) return 0;
  return types ? types.reduce((bits, type) => bits | typeBits[type], 0) : everyType;
}

/** Whether the set holds any value of this type. */
export function hasType(types: Types, type: JsonType | Kind): boolean {
  return (types & typeBits[type]) !== 0;
}
