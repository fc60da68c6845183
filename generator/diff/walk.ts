import type { SchemaNode } from '../model/types.js';
import type { Comparison, Differences } from '../compare/index.js';
import { identityOf, type Finding } from '../compare/pair.js';
import { fieldPath } from '../compare/places.js';
import { type Route, routesOf } from '../compare/routes.js';
import type { Direction, Sides } from '../compare/sides.js';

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
  isOperation?: boolean;
}

export interface Sighting {
  message: Message;
  route: Route;
  finding: Finding;
  path: string;
  /** The arm or branch that it is limited to. */
  when?: string;
}

/** A schema that is shared many times over has more paths than anyone could list. */
const maxPathsPerMessage = 4;

/** Each change with the places at which it is seen. */
export function findChanges(comparison: Comparison, messages: Message[]): Sighting[][] {
  const changes = new Map<string, Sighting[]>();
  for (const message of messages) {
    for (const route of routesOf(message.roots, comparison, { maxPerPair: maxPathsPerMessage })) {
      const { findings } = comparison.differencesOf(route.pair);
      for (const finding of findings) {
        const identity = message.direction + identityOf(finding);
        const { key } = finding;
        const path = key === undefined ? route.path : fieldPath(route.path, key);
        if (!changes.has(identity)) changes.set(identity, []);
        changes
          .get(identity)
          ?.push({ message, route, finding, path, when: caseOf(finding, route, comparison) });
      }
    }
  }
  return mergeAlike(changes.values());
}

/** Names the arm or branch that holds the finding, or the field that the finding is about. */
function caseOf(finding: Finding, route: Route, comparison: Comparison): string | undefined {
  const { pair, from } = route;
  const part = pair.part ?? (finding.key === undefined ? from?.route.pair.part : undefined);
  if (!part || !from) return undefined;
  const around = comparison.differencesOf(part.of);
  const cases = around.inner
    .filter(({ step }) => step.to === 'part')
    .map((it) => comparison.differencesOf(it.pair));
  if (!pair.part) {
    // Only the first way to a pair is walked, so a pair in several cases goes unnamed.
    const holders = cases.filter(({ inner }) => inner.some((it) => it.pair === pair));
    return holders.length === 1 ? part.label : undefined;
  }
  const hasIt = ({ findings }: Differences) =>
    findings.some((other) => identityOf(other) === identityOf(finding));
  const isGeneral = part.given ? hasIt(around) : cases.every(hasIt);
  if (!isGeneral) return part.label;
  return part.of.part && caseOf(finding, from.route, comparison);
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
