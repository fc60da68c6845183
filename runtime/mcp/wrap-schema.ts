import { isRecord, type Json, type JsonObject } from '../json.js';

const dataKeywords = ['const', 'enum', 'default', 'examples'];
const nameMapKeywords = ['properties', 'patternProperties', 'dependentSchemas', '$defs'];

function mapValues(object: JsonObject, map: (value: Json, key: string) => Json): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value, key)]));
}

function rebased(schema: Json): Json {
  if (Array.isArray(schema)) return schema.map(rebased);
  if (!isRecord(schema)) return schema;
  return mapValues(schema, (value, key) => {
    if (key === '$ref' && typeof value === 'string') {
      return value.replace(/^#(?=\/|$)/, '#/properties/result');
    }
    if (nameMapKeywords.includes(key) && isRecord(value)) return mapValues(value, rebased);
    return dataKeywords.includes(key) ? value : rebased(value);
  });
}

/** The schema of `{ result: value }`, for clients that take only objects as output. */
export function wrapSchema({ $schema, ...schema }: JsonObject): JsonObject {
  return {
    ...($schema !== undefined && { $schema }),
    type: 'object',
    properties: { result: rebased(schema) },
    required: ['result'],
  };
}
