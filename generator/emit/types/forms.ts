import type { JSONSchema } from 'json-schema-to-typescript';
import type { Shape } from '../../model/shape/index.js';

// The forms of schema that the printer is given.

export function scalars({ domain }: Shape): JSONSchema[] {
  const isBoolean = domain.values.includes(true) && domain.values.includes(false);
  const literals = domain.values.filter((value) => {
    return value !== null && !(isBoolean && typeof value === 'boolean');
  });
  const keywords = [
    ...domain.kinds.filter((kind) => kind === 'string' || kind === 'number'),
    ...(isBoolean ? ['boolean'] : []),
    ...(domain.values.includes(null) ? ['null'] : []),
  ];
  return [
    ...(literals.length > 0 ? [{ enum: literals }] : []),
    ...keywords.map((tsType) => ({ tsType })),
  ];
}

/** The printer is quicker with one name than with a schema around it. */
export function listOf(items: JSONSchema): JSONSchema {
  const isName = items.tsType !== undefined && /^\w+$/.test(items.tsType);
  return isName ? { tsType: `${items.tsType}[]` } : { type: 'array', items };
}

export function union(members: JSONSchema[]): JSONSchema {
  return members.length > 1 ? { anyOf: members } : (members[0] ?? { tsType: 'never' });
}

export function withNotes(schema: JSONSchema, description: string | undefined): JSONSchema {
  if (description !== undefined) schema.description = description;
  return schema;
}
