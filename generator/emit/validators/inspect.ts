import { asTaggedArm, guaranteesOf } from '../../model/analysis/guarantees.js';
import type { Primitive } from '../../model/analysis/json-types.js';
import { bestTag, type Tag } from '../../model/analysis/tags.js';
import { dereference, hasOnly } from '../../model/graph.js';
import type { SchemaNode } from '../../model/types.js';

/** Whether the schema asserts nothing but `type`. The first test settles it for most. */
export function isTypeOnly(node: SchemaNode): boolean {
  return !(node.properties ?? node.enum ?? node.oneOf) && hasOnly(node, 'types');
}

/** Looks through bare references, and through an `allOf` that only wraps one schema. */
export function resolve(schema: SchemaNode): SchemaNode {
  const node = dereference(schema);
  const only = node.allOf?.length === 1 ? node.allOf[0] : undefined;
  if (!only || !hasOnly(node, 'allOf')) return node;
  const inner = resolve(only);
  // A name is kept, since other modules and cycles reach the schema by it.
  return node.name !== undefined && inner.name === undefined ? node : inner;
}

/** A key that every object inherits cannot be read as `value.key`. */
export function isInherited(key: string): boolean {
  return inheritedKeys.has(key);
}

const inheritedKeys = new Set(
  `constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf
  __proto__ __defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__`.split(/\s+/),
);

/** The tag on which generated code can switch to pick an arm. */
export function switchTag(arms: readonly SchemaNode[]): Tag<Primitive> | undefined {
  return bestTag(arms.map(guaranteesOf).map(asTaggedArm), (key) => !isInherited(key));
}
