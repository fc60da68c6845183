import { type Place, placeAfter, placeOf } from '../diff/bridge/places.js';
import { Comparison } from '../diff/compare/index.js';
import type { Finding, Pair } from '../diff/compare/pair.js';
import { bySide, type Direction, type Sides } from '../diff/types.js';
import type { NamedNode, ToolModel } from '../model/types.js';

/** An object in a message. The old side is the core's spec, and the new one the project's. */
export interface Holder {
  pair: Pair;
  place: Place;
  /** The fields that lead to it. Lists take no step, and `*` is any key of a map. */
  path: string[];
}

/** A difference in one field of an object, or in that field's values. */
export interface Sighting {
  tool: string;
  direction: Direction;
  holder: Holder;
  key: string;
  finding: Finding;
  /** What was compared: the holder, or the field's value. */
  pair: Pair;
  /** The other differences there. */
  beside: Finding[];
}

interface Stop extends Holder {
  field?: { holder: Holder; key: string };
  before?: Stop;
}

/** Every place in these tools' messages at which the two specs differ. */
export function* sightings(
  tools: Sides<ToolModel>[],
  isFollowed: (key: string, direction: Direction) => boolean,
): Generator<Sighting> {
  const comparison = new Comparison();
  for (const both of tools) {
    for (const direction of ['request', 'response'] as const) {
      const roots = bySide((side) => both[side][direction].root as NamedNode);
      const pair = comparison.pairOf(bySide((side) => [roots[side]]));
      if (!pair) continue;
      const place = placeOf(bySide((side) => ({ base: roots[side], path: [] })));
      const follows = (key: string) => isFollowed(key, direction);
      for (const stop of stopsFrom({ pair, place, path: [] }, comparison, follows)) {
        const { findings } = comparison.differencesOf(stop.pair);
        for (const finding of findings) {
          const at = finding.key === undefined ? stop.field : { holder: stop, key: finding.key };
          const tool = both.new.name;
          if (at) yield { tool, direction, ...at, finding, pair: stop.pair, beside: findings };
        }
      }
    }
  }
}

function stopsFrom(root: Stop, comparison: Comparison, follows: (key: string) => boolean): Stop[] {
  const stops = [root];
  const seen = new Map<Pair, Set<string>>();
  for (const stop of stops) {
    for (const { step, pair } of comparison.differencesOf(stop.pair).inner) {
      const key = step.to === 'field' ? step.key : step.to === 'entry' ? '*' : undefined;
      if (step.to === 'key' || (step.to === 'field' && !follows(step.key))) continue;
      const path = key === undefined ? stop.path : [...stop.path, key];
      const paths = seen.get(pair) ?? new Set();
      if (paths.has(path.join('.')) || isWithin(stop, pair)) continue;
      seen.set(pair, paths.add(path.join('.')));
      const field = step.to === 'field' ? { holder: stop, key: step.key } : stop.field;
      stops.push({ pair, path, place: placeAfter(stop.place, step, pair), field, before: stop });
    }
  }
  return stops;
}

function isWithin(stop: Stop | undefined, pair: Pair): boolean {
  return stop !== undefined && (stop.pair === pair || isWithin(stop.before, pair));
}
