import { alwaysApplied, hasOnly } from '../../model/graph.js';
import type { SchemaNode } from '../../model/types.js';
import { resolve } from './inspect.js';
import { limitsOtherFields } from './objects.js';
import { wrapperOf } from './repeats.js';

/** A shared schema with more fields than this is called, since each copy would add to the output. */
const maxFieldsCopied = 12;

function canMerge(member: SchemaNode): boolean {
  if (wrapperOf(member) || limitsOtherFields(member) || member.unevaluatedProperties) return false;
  if (member.name === undefined) return true;
  return (
    (member.properties?.size ?? Infinity) <= maxFieldsCopied &&
    hasOnly(member, 'types', 'properties', 'required', 'additionalProperties', 'not')
  );
}

/**
 * An equivalent schema for objects, with the fields of its `allOf` members moved into it, so that
 * one loop serves all. Envelopes are the usual case.
 */
export function mergeFields(node: SchemaNode): SchemaNode {
  if (limitsOtherFields(node) || !(node.ref ?? node.allOf)) return node;
  if (!(node.properties ?? node.anyOf ?? node.oneOf) && alwaysApplied(node).length === 1)
    return node;
  const properties = new Map(node.properties);
  const required = new Set(node.required);
  const rest: SchemaNode[] = [];
  const members = new Set(alwaysApplied(node).map(resolve));
  for (const member of members) {
    if (!canMerge(member)) {
      rest.push(member);
      continue;
    }
    for (const [key, schema] of member.properties ?? []) {
      const other = properties.get(key);
      properties.set(
        key,
        other && resolve(other) !== resolve(schema) ? allOf(other, schema) : schema,
      );
    }
    for (const key of member.required ?? []) required.add(key);
    for (const inner of alwaysApplied(member)) members.add(resolve(inner));
    const moved = { properties: undefined, required: undefined, ref: undefined, allOf: undefined };
    rest.push({ ...member, ...moved, name: undefined });
  }
  return {
    ...node,
    ref: undefined,
    allOf: rest,
    properties: properties.size > 0 ? properties : undefined,
    required: [...required],
  };
}

export function allOf(first: SchemaNode, ...others: SchemaNode[]): SchemaNode {
  const { document, file, pointer } = first;
  return { document, file, pointer, allOf: [first, ...others] };
}
