import { ENVELOPE_FIELDS } from '../../runtime/adcp/protocol/passed-over.js';
import { type Place, placeAfter, placeOf, placeOfField } from '../compare/places.js';
import { Comparison } from '../compare/index.js';
import type { Finding, Pair, Step } from '../compare/pair.js';
import { type Route, routesOf } from '../compare/routes.js';
import { bySide, type Direction, type Side } from '../compare/sides.js';
import { declaringSchemas } from '../model/analysis/declared.js';
import type { Model, NamedNode, SchemaNode, ToolModel } from '../model/types.js';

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
  /** False if it is proved that no value is valid on this side alone, as after a rewording. */
  mayLeaveTo: (side: Side) => boolean;
}

const RULE = /^(rule|union)-changed$/;

interface Stop extends Holder {
  field?: { holder: Holder; key: string };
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
      const place = placeOf(bySide((side) => ({ base: roots[side], path: [] })));
      const isTaken = (step: Step) =>
        step.to === 'field' ? isFollowed(step.key, direction) : step.to !== 'key';
      const stops = new Map<Route, Stop>();
      for (const route of routesOf(roots, comparison, { isTaken })) {
        const { pair, from } = route;
        const stop = from
          ? stopAfter(stops.get(from.route)!, from.step, pair)
          : { pair, place, path: [] };
        stops.set(route, stop);
        const beside = comparison.differencesOf(pair).findings;
        for (const finding of beside) {
          const mayLeaveTo = (side: Side) => comparison.leads.mayLeaveTo(side, finding, pair);
          for (const at of fieldsOf(finding, stop))
            if (!isRuntimes(at, direction))
              yield { tool: tool.name, direction, ...at, finding, pair, beside, mayLeaveTo };
        }
      }
    }
  }
}

function stopAfter(stop: Stop, step: Step, pair: Pair): Stop {
  const key = step.to === 'field' ? step.key : step.to === 'entry' ? '*' : [];
  const field = step.to === 'field' ? { holder: stop, key: step.key } : stop.field;
  return { pair, path: stop.path.concat(key), place: placeAfter(stop.place, step, pair), field };
}

/** A rule on an object is about the fields that it limits, since decisions go by field. */
function fieldsOf({ key, kind, demands }: Finding, holder: Stop) {
  if (key !== undefined) return [{ holder, key }];
  const rule = RULE.test(kind) && demands.new;
  const keys = new Set(rule ? keysLimitedBy(rule) : []);
  return keys.size > 0 ? Array.from(keys, (key) => ({ holder, key })) : [holder.field ?? []].flat();
}

function keysLimitedBy(rule: SchemaNode): string[] {
  return declaringSchemas([rule]).flatMap(
    ({ required = [], properties, dependentRequired, not }) => [
      ...required,
      ...(properties?.keys() ?? []),
      ...[...(dependentRequired?.values() ?? [])].flat(),
      ...(not ? keysLimitedBy(not) : []),
    ],
  );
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
