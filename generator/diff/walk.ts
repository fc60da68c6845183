import type { SchemaNode } from '../model/types.js';
import type { Comparison } from './compare/index.js';
import { identityOf, type Finding, type Pair, type Step } from './compare/pair.js';
import type { Direction, Sides } from './types.js';

/** A request, a reply or a lone schema that both versions have. */
export interface Message {
  /** The tool, or the schema's path. */
  of: string;
  direction: Direction;
  roots: Sides<SchemaNode>;
  /** What makes a payload look usual. Witnesses follow it where they can. */
  wishes: Sides<SchemaNode[]>;
  /** Whether the runtime sets `status`, under the new version, so that no handler has to. */
  setsStatus?: boolean;
}

/** The way from a message's root to a pair. */
export interface Route {
  pair: Pair;
  path: string;
  from?: { route: Route; step: Step };
}

export interface Sighting {
  message: Message;
  route: Route;
  finding: Finding;
  path: string;
}

/** Each change with every place at which it is seen, by the shortest way from each message. */
export function findChanges(comparison: Comparison, messages: Message[]): Sighting[][] {
  const changes = new Map<string, Sighting[]>();
  const identities = new Map<Finding, string>();
  for (const message of messages) {
    const pair = comparison.pairOf({ old: [message.roots.old], new: [message.roots.new] });
    const routes = new Map<Pair, Route>(pair && [[pair, { pair, path: '' }]]);
    for (const route of routes.values()) {
      const { findings, inner } = comparison.differencesOf(route.pair);
      for (const finding of findings) {
        if (!identities.has(finding)) identities.set(finding, identityOf(finding));
        const identity = message.direction + identities.get(finding);
        const { key } = finding;
        const path = key === undefined ? route.path : fieldPath(route.path, key);
        if (!changes.has(identity)) changes.set(identity, []);
        changes.get(identity)?.push({ message, route, finding, path });
      }
      for (const { step, pair: next } of inner) {
        if (routes.has(next)) continue;
        routes.set(next, { pair: next, path: pathAfter(route.path, step), from: { route, step } });
      }
    }
  }
  return mergeAlike(changes.values());
}

/** The same edit, made in several arms of one union, reads as one change. */
function mergeAlike(changes: Iterable<Sighting[]>): Sighting[][] {
  const merged = new Map<string, Sighting[]>();
  for (const sightings of changes) {
    const told = sightings.map(({ message: { of, direction }, finding, path }) =>
      [of, direction, path, finding.message].join('\n'),
    );
    const key = [...new Set(told)].sort().join('\n');
    merged.set(key, [...(merged.get(key) ?? []), ...sightings]);
  }
  return [...merged.values()];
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

function fieldPath(path: string, key: string): string {
  if (!/^[\p{L}\p{N}_$@-]+$/u.test(key)) return `${path}[${JSON.stringify(key)}]`;
  return path ? `${path}.${key}` : key;
}
