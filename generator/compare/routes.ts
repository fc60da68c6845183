import type { SchemaNode } from '../model/types.js';
import type { Comparison } from './index.js';
import type { Pair, Step } from './pair.js';
import { fieldPath } from './places.js';
import type { Sides } from './sides.js';

/** The way from a message's root to a pair. */
export interface Route {
  pair: Pair;
  path: string;
  from?: { route: Route; step: Step };
}

/** To each pair that differs: the shortest first, and none that goes round a cycle. */
export function routesOf(
  roots: Sides<SchemaNode>,
  comparison: Comparison,
  { maxPerPair = Infinity, isTaken = (_step: Step) => true },
): Route[] {
  const root = comparison.pairOf({ old: [roots.old], new: [roots.new] });
  const routes: Route[] = root ? [{ pair: root, path: '' }] : [];
  const paths = new Map<Pair, Set<string>>();
  for (const route of routes) {
    for (const { step, pair } of comparison.differencesOf(route.pair).inner) {
      const known = paths.get(pair) ?? new Set();
      if (known.size === maxPerPair || !isTaken(step) || passesThrough(route, pair)) continue;
      const path = pathAfter(route.path, step);
      if (known.has(path)) continue;
      paths.set(pair, known.add(path));
      routes.push({ pair, path, from: { route, step } });
    }
  }
  return routes;
}

function passesThrough(route: Route | undefined, pair: Pair): boolean {
  return route !== undefined && (route.pair === pair || passesThrough(route.from?.route, pair));
}

function pathAfter(path: string, step: Step): string {
  switch (step.to) {
    case 'field':
      return fieldPath(path, step.key);
    case 'item':
      return `${path}[${step.isRest ? '' : step.index}]`;
    case 'entry':
      return path ? `${path}.*` : '*';
    case 'key':
      return `${path}{key}`;
    case 'part':
      return path;
  }
}
