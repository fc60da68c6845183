import { ENVELOPE_FIELDS } from '../../runtime/adcp/protocol/passed-over.js';
import { type Place, placeAfter, placeOf, placeOfField } from '../compare/places.js';
import { Comparison } from '../compare/index.js';
import type { Finding, Pair } from '../compare/pair.js';
import { bySide, type Direction } from '../compare/sides.js';
import type { Model, NamedNode, ToolModel } from '../model/types.js';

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
  core: Model,
  tools: ToolModel[],
  isFollowed: (key: string, direction: Direction) => boolean,
): Generator<Sighting> {
  const comparison = new Comparison();
  for (const tool of tools) {
    const both = { old: core.tools.find(({ name }) => name === tool.name)!, new: tool };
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
          if (!at || isRuntimes(at, direction)) continue;
          yield { tool: tool.name, direction, ...at, finding, pair: stop.pair, beside: findings };
        }
      }
    }
  }
}

function isRuntimes({ holder, key }: Pick<Sighting, 'holder' | 'key'>, direction: Direction) {
  const isEnvelope =
    ENVELOPE_FIELDS.includes(key) || (direction === 'response' && key === 'status');
  return isEnvelope && holder.path.length === 0;
}

/** The object that holds the field, as in `get_media_buys.media_buys.packages`. */
export function siteOf({ tool, holder }: Sighting): string {
  return [tool, ...holder.path].join('.');
}

export function coreNameOf({ holder: { place }, key }: Sighting): string {
  return placeOfField(placeOf({ old: place.old, new: place.old }), key).name;
}

/** The same for one difference in any tree, since it goes by the core's names. */
export function identityOf(sighting: Sighting): string {
  const { direction, finding } = sighting;
  const isLost = finding.kind === 'field-removed' || finding.kind === 'field-renamed';
  return `${direction} ${coreNameOf(sighting)} ${isLost ? 'is absent' : finding.message}`;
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
