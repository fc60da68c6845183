import { isRecord, type Json, type JsonObject } from '../json.js';
import { membersOf, namesOf } from './keywords.js';
import { shapeOf } from './read-shape.js';
import { isFormed, type Shape, tagOf } from './shape.js';

/** Whether a schema says more than which fields are present. */
export function hasForm(part: Json): boolean {
  return isFormed(shapeOf(part));
}

/** Takes out the arms whose tag, such as `asset_type=zip`, is refused. One schema stands for them. */
export function foldArms(union: Json[], isRefused: (tag: string) => boolean) {
  const refused = new Map<string, string[]>();
  const arms = union.filter((arm) => {
    const tag = tagOf(shapeOf(arm), shapeOf);
    if (!tag || !isRefused(tag.join('='))) return true;
    refused.set(tag[0], [...(refused.get(tag[0]) ?? []), tag[1]]);
    return false;
  });
  const folded = Array.from(refused, ([key, values]): JsonObject => {
    return { type: 'object', properties: { [key]: { type: 'string', enum: values } } };
  });
  return { arms, folded };
}

export interface ChoiceArm {
  /** The fields that it requires, with those that these need in turn. */
  keys: string[];
  /** The field whose value chooses the arm, with the values that do. */
  narrowed?: JsonObject;
}

export interface Choice {
  /** Absent if it was written as a condition. */
  union?: Json[];
  arms: ChoiceArm[];
  isExclusive: boolean;
}

/** A rule that only says which of an object's own fields must be given. */
export function choiceOf(shape: Shape): Choice | undefined {
  if (shape.types?.filter((type) => type !== 'null').join() !== 'object') return undefined;
  if (shape.unions.flat().some(hasForm)) return undefined;

  const isOwn = ({ keys }: ChoiceArm) =>
    keys.length > 0 && keys.every((key) => shape.properties.has(key));
  for (const union of shape.unions) {
    const arms = union.map((arm) => {
      const keys = new Set(shapeOf(arm).required);
      for (const key of keys) for (const needed of shape.needs.get(key) ?? []) keys.add(needed);
      return { keys: [...keys] };
    });
    if (!arms.every(isOwn)) continue;
    return { union, arms, isExclusive: shape.rules.some((rule) => rule['oneOf'] === union) };
  }
  const arms = shape.isMixed ? undefined : armsOfCondition(shape);
  return arms?.every(isOwn) ? { arms, isExclusive: true } : undefined;
}

/** "If `event` is custom, give `name`, and else do not" as a union, which more hosts pass on. */
function armsOfCondition({ rules, required, properties }: Shape) {
  const [{ if: condition, then: whenTrue, else: whenFalse } = {}, ...others] = rules;
  if (!isRecord(condition) || !whenTrue || !whenFalse || others.length > 0) return undefined;
  const [[key, test] = ['', null], ...more] = membersOf(condition['properties']);
  const isPlainTest =
    isRecord(test) &&
    Object.keys(test).join() === 'const' &&
    more.length === 0 &&
    Object.keys(condition).every((each) => ['properties', 'required'].includes(each)) &&
    namesOf(condition['required']).every((each) => each === key);
  const { values } = shapeOf(properties.get(key) ?? true);
  if (!isPlainTest || !required.includes(key) || !values?.every((each) => typeof each === 'string'))
    return undefined;
  const arms = [whenTrue, whenFalse].map((branch, index) => ({
    keys: [...new Set([key, ...shapeOf(branch).required])],
    values: values.filter((each) => (each === test['const']) === (index === 0)),
  }));
  if (arms.some((arm) => arm.values.length === 0)) return undefined;
  return arms.map((arm): ChoiceArm => ({
    keys: arm.keys,
    narrowed: { [key]: { type: 'string', enum: arm.values } },
  }));
}

/** The keyword that says which of the listed fields need which others. */
export function dependenciesOf(shape: Shape, listed: readonly string[]): JsonObject {
  const entries = [...shape.needs]
    .filter(([key]) => listed.includes(key))
    .map(([key, needed]) => [key, [...needed]]);
  return entries.length > 0 ? { dependentRequired: Object.fromEntries(entries) } : {};
}
