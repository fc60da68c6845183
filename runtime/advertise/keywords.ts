import { isRecord, type Json, type JsonObject } from '../json.js';

// Readers for the keywords of a schema that is plain JSON.

/** The keywords whose value is one number. */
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
] as const;

export function listOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

export function namesOf(value: Json | undefined): string[] {
  return listOf(value).filter((name) => typeof name === 'string');
}

export function membersOf(value: Json | undefined): [string, Json][] {
  return isRecord(value) ? Object.entries(value) : [];
}

export function textOf(value: Json | undefined): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

/** The values that `const` or `enum` allows. */
export function valuesOf(schema: JsonObject): Json[] | undefined {
  if (schema['const'] !== undefined) return [schema['const']];
  return Array.isArray(schema['enum']) ? schema['enum'] : undefined;
}

export function pick(schema: JsonObject, keywords: readonly string[]): JsonObject {
  const picked: JsonObject = {};
  for (const keyword of keywords) {
    if (schema[keyword] !== undefined) picked[keyword] = schema[keyword];
  }
  return picked;
}

const dataKeywords = new Set(['const', 'enum', 'default', 'examples', 'dependentRequired']);
const mapKeywords = new Set(['properties', 'patternProperties', 'dependentSchemas', '$defs']);

/** A copy in which `change` has replaced every schema object, the innermost first. */
export function rewrite(schema: JsonObject, change: (copy: JsonObject) => JsonObject): JsonObject {
  const visit = (value: Json): Json => {
    if (Array.isArray(value)) return value.map(visit);
    return isRecord(value) ? rewrite(value, change) : value;
  };
  const entries = Object.entries(schema).map(([keyword, value]): [string, Json] => {
    if (dataKeywords.has(keyword)) return [keyword, value];
    if (!mapKeywords.has(keyword)) return [keyword, visit(value)];
    const members = membersOf(value).map(([name, member]) => [name, visit(member)] as const);
    return [keyword, Object.fromEntries(members)];
  });
  return change(Object.fromEntries(entries));
}
