import { annotationKeys } from '../../model/node-keys.js';
import type { SchemaNode } from '../../model/types.js';
import type { Location } from '../resolve/resolver.js';
import type { Builder } from './builder.js';

/** Applies OpenAPI 3.0's `nullable: true` to a node whose other keywords are read. */
export function admitNull(node: SchemaNode, location: Location, builder: Builder): void {
  if (!(node.ref ?? node.const ?? node.allOf ?? node.anyOf ?? node.oneOf)) {
    node.types &&= [...new Set([...node.types, 'null' as const])];
    if (node.enum && !node.enum.includes(null)) node.enum = [...node.enum, null];
    return;
  }
  // Its constant, or the schemas that it refers to, would still refuse null, so the whole becomes one arm of two.
  const { document, file, pointer } = node;
  const rules: SchemaNode = { document, file, pointer: `${pointer}/nullable` };
  for (const key of Object.keys(node) as (keyof SchemaNode)[]) {
    if (annotationKeys.includes(key)) continue;
    Object.assign(rules, { [key]: node[key] });
    delete node[key];
  }
  node.anyOf = [rules, { document, file, pointer: rules.pointer, types: ['null'] }];
  builder.locations.set(rules, location);
  const anchor = builder.dynamicRefs.get(node);
  if (anchor !== undefined) builder.dynamicRefs.set(rules, anchor).delete(node);
}
