import type { JSONSchema } from 'json-schema-to-typescript';

// The forms of schema that the printer is given.

/** The printer is quicker with one name than with a schema around it. */
export function listOf(items: JSONSchema): JSONSchema {
  const isName = items.tsType !== undefined && /^\w+$/.test(items.tsType);
  return isName ? { tsType: `${items.tsType}[]` } : { type: 'array', items };
}

export function union(members: JSONSchema[]): JSONSchema {
  if (members.length < 2) return members[0] ?? { tsType: 'never' };
  const distinct = [...new Map(members.map((each) => [JSON.stringify(each), each])).values()];
  return distinct.length > 1 ? { anyOf: distinct } : union(distinct);
}

export function withNotes(schema: JSONSchema, description: string | undefined): JSONSchema {
  if (description !== undefined) schema.description = description;
  return schema;
}

export function innerSchemas(schema: JSONSchema): JSONSchema[] {
  if (schema.tsType !== undefined) return [];
  const { properties, patternProperties, anyOf, allOf, items } = schema;
  let inner: unknown[] = properties ? Object.values(properties) : [];
  if (patternProperties) inner = inner.concat(Object.values(patternProperties));
  for (const part of [anyOf, allOf, items, schema.additionalItems, schema.additionalProperties]) {
    if (typeof part === 'object') inner = inner.concat(part);
  }
  return inner.filter((each): each is JSONSchema => typeof each === 'object');
}
