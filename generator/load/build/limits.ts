import type { Diagnostics } from '../files/diagnostics.js';
import type { Location } from '../resolve/resolver.js';
import { inPlace } from '../../model/graph.js';
import type { SchemaNode } from '../../model/types.js';

const maxCompositionDepth = 100;
const maxCompositionSize = 20_000;

/**
 * Refuses schemas that would never finish, or that would take exponential time on one value.
 * Returns whether the graph is safe to walk.
 */
export function checkComposition(
  locations: ReadonlyMap<SchemaNode, Location>,
  diagnostics: Diagnostics,
): boolean {
  let isSafe = true;
  const measured = new Map<SchemaNode, { size: number; depth: number }>();
  const path: SchemaNode[] = [];
  // A refused schema counts as nothing, so that its users are not refused as well.
  const refuse = (node: SchemaNode, message: string) => {
    const location = locations.get(node);
    if (location) diagnostics.error(location.file, location.pointer, message);
    isSafe = false;
    return { size: 0, depth: -Infinity };
  };
  const tooDeep = `References and compositions nest over ${maxCompositionDepth} deep here. Flatten them.`;

  const measure = (node: SchemaNode): { size: number; depth: number } => {
    const known = measured.get(node);
    if (known) return known;
    if (path.includes(node)) {
      const loop = [...path.slice(path.indexOf(node)), node].map((n) => `${n.file}#${n.pointer}`);
      const message = `This schema refers to itself without passing through a property or an item, so checking it would never end: ${loop.join(' -> ')}. Remove one of these references.`;
      return refuse(node, message);
    }
    if (path.length > maxCompositionDepth) return refuse(node, tooDeep);
    path.push(node);
    let total = { size: 1, depth: 0 };
    for (const { size, depth } of inPlace(node).map(measure)) {
      total = { size: total.size + size, depth: Math.max(total.depth, depth + 1) };
    }
    path.pop();
    if (total.depth > maxCompositionDepth) total = refuse(node, tooDeep);
    if (total.size > maxCompositionSize) {
      const message = `This composition applies over ${maxCompositionSize} schemas to one value. Refer to each part once.`;
      total = refuse(node, message);
    }
    measured.set(node, total);
    return total;
  };
  for (const node of locations.keys()) measure(node);
  return isSafe;
}
