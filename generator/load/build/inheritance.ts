import { conjuncts } from '../../model/graph.js';
import type { SchemaNode } from '../../model/types.js';
import type { Diagnostics } from '../files/diagnostics.js';
import type { Builder } from './builder.js';

/** Removes the two kinds of reference loop whose meaning is plain. Any other is refused later. */
export function untangleInheritance(builder: Builder, diagnostics: Diagnostics): void {
  for (const [node, { file }] of builder.locations) {
    for (const member of node.allOf ?? []) {
      if (member.ref !== node) continue;
      member.ref = undefined;
      diagnostics.warn(
        file,
        member.pointer,
        'This "allOf" lists its own schema, which adds nothing.',
      );
    }
    if (node.oneOf ?? node.anyOf) separateBase(node, builder);
  }
}

/**
 * A parent lists its children in a union, and each child takes the parent through `allOf`. What the
 * child means to take is the parent's other keywords.
 */
function separateBase(parent: SchemaNode, builder: Builder): void {
  const location = builder.locations.get(parent);
  if (!location || !(builder.shared.has(parent) || parent === parent.document.root)) return;
  let base: SchemaNode | undefined;
  const children = [...(parent.oneOf ?? []), ...(parent.anyOf ?? [])].flatMap(conjuncts);
  for (const child of children) {
    const holders = [...(child.allOf ?? []), ...(child.properties ? [child] : [])];
    for (const holder of holders.filter(({ ref }) => ref === parent)) {
      const pointer = `${parent.pointer}/base`;
      holder.ref = base ??= { ...parent, pointer, oneOf: undefined, anyOf: undefined };
    }
  }
  if (!base) return;
  builder.locations.set(base, location);
  builder.shared.add(base);
}
