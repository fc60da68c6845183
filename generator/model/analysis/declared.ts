import type { SchemaNode } from '../types.js';
import { guaranteesOf } from './guarantees.js';

/** The keys that `propertyNames` lists one by one. They are declared, as if by `properties`. */
export function listedKeys({ propertyNames }: SchemaNode): string[] {
  const values = propertyNames && guaranteesOf(propertyNames).values;
  return [...(values ?? [])].filter((value) => typeof value === 'string');
}

/** These schemas, and every arm or branch of theirs that can declare a field of the same value. */
export function declaringSchemas(nodes: Iterable<SchemaNode>): SchemaNode[] {
  const found = new Set(nodes);
  for (const { ref, allOf = [], anyOf = [], oneOf = [], conditional, dependentSchemas } of found) {
    // An `if` or a `not` only tests fields, so neither declares any.
    const branches = [conditional?.whenTrue, conditional?.whenFalse];
    const dependents = dependentSchemas?.values() ?? [];
    for (const part of [ref, ...allOf, ...anyOf, ...oneOf, ...branches, ...dependents]) {
      if (part) found.add(part);
    }
  }
  return [...found];
}

/** The fields that any arm or branch declares, each with the schemas that `properties` gives it. */
export function declaredFields(nodes: Iterable<SchemaNode>): Map<string, SchemaNode[]> {
  const fields = new Map<string, SchemaNode[]>();
  for (const node of declaringSchemas(nodes)) {
    for (const [key, schema] of node.properties ?? []) {
      if (!schema.never) fields.set(key, [...(fields.get(key) ?? []), schema]);
    }
    for (const key of listedKeys(node)) fields.set(key, fields.get(key) ?? []);
  }
  return fields;
}
