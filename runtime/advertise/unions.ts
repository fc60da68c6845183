import type { Json, JsonObject } from '../json.js';
import type { WireSchema } from '../wire-schema.js';
import { membersOf, namesOf } from './keywords.js';
import { shapeOf } from './read-shape.js';
import type { Shape } from './shape.js';

/** Whether a schema says more than which fields are present. */
export function hasForm(part: Json, source: WireSchema): boolean {
  const { types, properties, items, limits } = shapeOf(part, source);
  return Boolean(types?.length || properties.size || items || Object.keys(limits).length);
}

/** The first required field of an arm that can have only one value, and that value. */
function tagOf(arm: Json, source: WireSchema): [key: string, value: string] | undefined {
  const { required, properties } = shapeOf(arm, source);
  for (const key of required) {
    const [value, ...others] = shapeOf(properties.get(key) ?? true, source).values ?? [];
    if (typeof value === 'string' && others.length === 0) return [key, value];
  }
  return undefined;
}

/** Takes out the arms whose tag, such as `asset_type=zip`, is refused. One schema stands for them. */
export function foldArms(union: Json[], source: WireSchema, isRefused: (tag: string) => boolean) {
  const refused = new Map<string, string[]>();
  const arms = union.filter((arm) => {
    const tag = tagOf(arm, source);
    if (!tag || !isRefused(tag.join('='))) return true;
    refused.set(tag[0], [...(refused.get(tag[0]) ?? []), tag[1]]);
    return false;
  });
  const folded = Array.from(refused, ([key, values]): JsonObject => {
    return { type: 'object', properties: { [key]: { type: 'string', enum: values } } };
  });
  return { arms, folded };
}

export interface Choice {
  union: Json[];
  /** The fields that each arm requires, with those that these need in turn. */
  arms: string[][];
  isExclusive: boolean;
}

/** A union that only says which of an object's own fields must be given. */
export function choiceOf(shape: Shape, source: WireSchema): Choice | undefined {
  if (shape.types?.join() !== 'object') return undefined;
  if (shape.unions.flat().some((arm) => hasForm(arm, source))) return undefined;
  const needs = dependenciesIn(shape);
  for (const union of shape.unions) {
    const arms = union.map((arm) => {
      const keys = new Set(shapeOf(arm, source).required);
      for (const key of keys) for (const needed of needs.get(key) ?? []) keys.add(needed);
      return [...keys];
    });
    const isOwn = (keys: string[]) =>
      keys.length > 0 && keys.every((key) => shape.properties.has(key));
    if (!arms.every(isOwn)) continue;
    return { union, arms, isExclusive: shape.rules.some((rule) => rule['oneOf'] === union) };
  }
  return undefined;
}

function dependenciesIn({ rules }: Shape): Map<string, string[]> {
  const entries = rules.flatMap((rule) => membersOf(rule['dependentRequired']));
  return new Map(entries.map(([key, needed]) => [key, namesOf(needed)]));
}

/** The keyword that says which of the listed fields need which others. */
export function dependenciesOf(shape: Shape, listed: readonly string[]): JsonObject {
  const entries = [...dependenciesIn(shape)].filter(([key]) => listed.includes(key));
  return entries.length > 0 ? { dependentRequired: Object.fromEntries(entries) } : {};
}
