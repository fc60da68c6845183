import { conjuncts } from '../../model/graph.js';
import type { SchemaDocument, SchemaNode } from '../../model/types.js';

/** Makes an overlay's schema apply wherever the tree's schema does. */
export function applyOverlay(base: SchemaDocument, overlay: SchemaDocument): void {
  keepBagsOpen(base.root, overlay.root);
  overlay.name = `${base.name}Overlay`;
  const { file, pointer } = overlay.root;
  (base.root.allOf ??= []).push({ document: base, file, pointer, ref: overlay.root });
}

/** Declaring one field in `ext` must not turn everyone else's fields there into drift. */
function keepBagsOpen(base: SchemaNode, overlay: SchemaNode): void {
  const parts = conjuncts(base);
  const isBag = !parts.some((part) => part.properties ?? part.oneOf ?? part.anyOf);
  if (isBag && overlay.properties) overlay.staysOpen = true;
  if (base.items && overlay.items) keepBagsOpen(base.items, overlay.items);
  for (const [key, added] of overlay.properties ?? []) {
    const declared = parts.find((part) => part.properties?.has(key))?.properties?.get(key);
    if (declared) keepBagsOpen(declared, added);
  }
}
