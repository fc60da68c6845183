import { rewrite } from '../advertise/keywords.js';
import type { JsonObject } from '../json.js';

function rebased(schema: JsonObject): JsonObject {
  const { $ref } = schema;
  if (typeof $ref !== 'string') return schema;
  return { ...schema, $ref: $ref.replace(/^#(?=\/|$)/, '#/properties/result') };
}

/** The schema of `{ result: value }`, for clients that take only objects as output. */
export function wrapSchema({ $schema, ...schema }: JsonObject): JsonObject {
  return {
    ...($schema !== undefined && { $schema }),
    type: 'object',
    properties: { result: rewrite(schema, rebased) },
    required: ['result'],
  };
}
