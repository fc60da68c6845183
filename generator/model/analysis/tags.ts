import type { Json } from '../../../runtime/json.js';
import { append } from '../collections.js';
import { isAmong } from './json-types.js';

// A tag is a required field whose listed values tell the arms of a union apart.

/** One arm of a union of objects, as far as tags go. */
export interface TaggedArm<Value extends Json = Json> {
  required: ReadonlySet<string>;
  /** The only values that the field can have, if they are listed. None if it must be absent. */
  valuesOf(key: string): readonly Value[] | undefined;
}

/** Whether `arm` requires a tag, and `other` takes none of its values there. */
export function excludesByTag(arm: TaggedArm, other: TaggedArm): boolean {
  for (const key of arm.required) {
    const values = arm.valuesOf(key);
    const others = values && other.valuesOf(key);
    if (others && !values.some((value) => isAmong(others, value))) return true;
  }
  return false;
}

/** If the key is a tag in every arm: for each of its values, the indexes of the arms that take it. */
export function armsByTag<Value extends Json>(
  arms: readonly TaggedArm<Value>[],
  key: string,
): Map<Value, number[]> | undefined {
  const indexes = new Map<Value, number[]>();
  for (const [index, arm] of arms.entries()) {
    const values = arm.required.has(key) ? arm.valuesOf(key) : undefined;
    if (!values) return undefined;
    for (const value of values) append(indexes, value, index);
  }
  return indexes;
}

export interface Tag<Value> {
  key: string;
  arms: Map<Value, number[]>;
}

/** The tag that leaves the fewest arms to try, of the keys that are `usable`. */
export function bestTag<Value extends Json>(
  arms: readonly TaggedArm<Value>[],
  isUsable: (key: string) => boolean,
): Tag<Value> | undefined {
  let best: Tag<Value> | undefined;
  let fewest = arms.length;
  for (const key of arms[0]?.required ?? []) {
    const byValue = isUsable(key) && armsByTag(arms, key);
    if (!byValue) continue;
    const largest = [...byValue.values()].reduce((most, { length }) => Math.max(most, length), 0);
    if (largest < fewest) [best, fewest] = [{ key, arms: byValue }, largest];
  }
  return best;
}
