import type { SchemaNode } from './types.js';

type Keys = readonly (keyof SchemaNode)[];

/** The keywords whose value is one number, under the same name in a schema and in a node. */
export const numericKeywords = [
  'minimum',
  'exclusiveMinimum',
  'maximum',
  'exclusiveMaximum',
  'multipleOf',
  'minLength',
  'maxLength',
  'minItems',
  'maxItems',
  'minProperties',
  'maxProperties',
] as const satisfies Keys;

/** The keywords that hold one schema for the items, values or keys of a value. */
export const memberKeywords = [
  'items',
  'contains',
  'unevaluatedItems',
  'additionalProperties',
  'unevaluatedProperties',
  'propertyNames',
] as const satisfies Keys;

/** Where a node is, and what it is called. */
export const descriptiveKeys = [
  'document',
  'file',
  'pointer',
  'name',
  'title',
  'description',
] as const satisfies Keys;
