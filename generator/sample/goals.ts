import type { SchemaNode } from '../model/types.js';
import { derive } from './atoms.js';

/** An object that has this field, with a value that `schema` accepts. */
export function withField(key: string, schema: SchemaNode): SchemaNode {
  return derive(schema, {
    types: ['object'],
    required: [key],
    properties: new Map([[key, schema]]),
  });
}

/** Any value but an object that has one of these fields. */
export function withoutFields(origin: SchemaNode, keys: readonly string[]): SchemaNode {
  const never = derive(origin, { never: true });
  return derive(origin, { properties: new Map(keys.map((key) => [key, never])) });
}

/** An array that has an item at this index, which `schema` accepts. */
export function withItem(index: number, schema: SchemaNode): SchemaNode {
  const before = Array.from({ length: index }, () => derive(schema, {}));
  return derive(schema, {
    types: ['array'],
    minItems: index + 1,
    prefixItems: [...before, schema],
  });
}
