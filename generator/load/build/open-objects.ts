import { isAnything } from '../../model/graph.js';
import type { ModelOptions, ObjectsMode, SchemaNode } from '../../model/types.js';

/** Marks the objects whose undeclared keys are wanted. Call it once the graph is safe to walk. */
export function markOpenObjects(
  nodes: Iterable<SchemaNode>,
  objects: ModelOptions['objects'],
  isAdcp: boolean,
): void {
  const modeOf = modeFinder(typeof objects === 'string' ? { '*': objects } : objects);
  for (const node of nodes) {
    const others = node.additionalProperties ?? node.unevaluatedProperties;
    if (!others && !node.properties && !node.propertyNames && !node.patternProperties) continue;
    // AdCP writes `additionalProperties: true` on every object, so there it says nothing.
    const isAskedFor = !isAdcp && others !== undefined && isAnything(others);
    if (isAskedFor || (!others?.never && modeOf(node) === 'open')) node.isOpen = true;
  }
}

/** Whether a key of `objects` names this place, or a folder, file or schema that holds it. */
export function covers(key: string, place: string): boolean {
  const prefix = key.replace(/[#/]$/, '');
  return place.startsWith(prefix) && /^[#/]?$/.test(place.charAt(prefix.length));
}

function modeFinder(modes: Record<string, ObjectsMode>): (node: SchemaNode) => ObjectsMode {
  const { '*': fallback = 'exact', ...byPlace } = modes;
  const longestFirst = Object.entries(byPlace).sort(([a], [b]) => b.length - a.length);
  return ({ file, pointer }) =>
    longestFirst.find(([key]) => covers(key, `${file}#${pointer}`))?.[1] ?? fallback;
}
