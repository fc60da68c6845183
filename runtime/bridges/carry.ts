import { isRecord } from '../json.js';
import type { Demand, Steps, StepsLink } from './steps.js';
import type { Decision } from './types.js';

type Fields = Record<string, unknown>;
type Carried = WeakMap<object, unknown>;

/** Where a value stands: what holds it, and whether that is a list or a map of its like. */
interface Place {
  holder: unknown;
  isListed: boolean;
}

/** Whether a value is frozen at every depth. */
export type IsConstant = (value: unknown) => value is object;

/** Stands for a value that is left out. */
const leftOut = Symbol('left out');
const atRoot: Place = { holder: undefined, isListed: false };

/**
 * Carries messages in one direction between two releases. It copies only what it changes, and it
 * promises nothing: the other release's validator judges the result.
 */
export class Carrier {
  /** How often a function of the user's has been called. */
  functionCalls = 0;
  /** The demands that a value failed, and that no decision mended. Its reader empties it. */
  unmet: Demand[] = [];
  readonly #decide: (gap: string) => Decision | undefined;
  readonly #isConstant: IsConstant | undefined;
  /** What became of each value that can never change, such as a catalogue's product. */
  readonly #carried = {
    listed: new Map<StepsLink, Carried>(),
    named: new Map<StepsLink, Carried>(),
  };

  constructor(decide: (gap: string) => Decision | undefined, isConstant?: IsConstant) {
    this.#decide = decide;
    this.#isConstant = isConstant;
  }

  /** Gives `undefined` if the whole message would have to be left out. */
  carry(message: unknown, steps: Steps | undefined): unknown {
    const carried = steps ? this.#value(message, steps, atRoot) : message;
    return carried === leftOut ? undefined : carried;
  }

  #value(original: unknown, link: StepsLink, place: Place): unknown {
    const steps = typeof link === 'function' ? link() : link;
    let value = this.#parts(original, steps, place);
    let decided: Set<string> | undefined;
    for (const demand of steps.demands ?? []) {
      if (value === leftOut) break;
      if (demand.isMet(value) || decided?.has(demand.gap)) continue;
      (decided ??= new Set()).add(demand.gap);
      const replacement = this.#replace(value, original, demand, steps, place);
      // What a function gives may have been copied from the original, and so be in its release.
      const isNew = replacement !== value && replacement !== leftOut;
      value = isNew ? this.#parts(replacement, steps, place) : replacement;
    }
    return value;
  }

  /** What the user wants in place of a value that fails a demand. A function sees the original. */
  #replace(value: unknown, original: unknown, demand: Demand, steps: Steps, place: Place): unknown {
    const { gap, key, isOption } = demand;
    const decision = this.#decide(gap);
    const isFunction = typeof decision === 'function';
    if (!isFunction && decision !== 'omit' && !(isOption && place.isListed)) {
      const { renames } = demand;
      const isAtStake = renames === undefined || (isRecord(original) && renames in original);
      if (isAtStake) this.unmet.push(demand);
      return value;
    }
    if (isFunction) this.functionCalls++;
    const decide = (part: unknown, holder: unknown) =>
      isFunction ? decision(part as never, holder as never) : undefined;
    if (key === undefined) {
      const replacement = decide(original, place.holder);
      return replacement === undefined ? leftOut : replacement;
    }
    if (!isRecord(value) || !isRecord(original)) return value;
    const { [key]: field, ...others } = value;
    const replacement = decide(original[key], original);
    if (replacement !== undefined) return { ...others, [key]: replacement };
    if (steps.required?.includes(key)) return leftOut;
    return field === undefined ? value : others;
  }

  #parts(original: unknown, steps: Steps, place: Place): unknown {
    let value = original;
    if (Array.isArray(value)) value = this.#items(value, steps);
    else if (isRecord(value)) value = this.#fields(value, steps);
    for (const { when, steps: inner } of steps.cases ?? []) {
      if (value === leftOut) break;
      if (!when || when(original)) value = this.#value(value, inner, place);
    }
    return value;
  }

  #items(list: unknown[], { items, minSize = 0 }: Steps): unknown {
    if (!items) return list;
    const place = { holder: list, isListed: true };
    const kept: unknown[] = [];
    let isChanged = false;
    for (const item of list) {
      const carried = this.#part(item, items, place);
      if (carried !== leftOut) kept.push(carried);
      isChanged ||= carried !== item;
    }
    if (!isChanged) return list;
    return kept.length < Math.min(minSize, list.length) ? leftOut : kept;
  }

  #part(part: unknown, steps: StepsLink, place: Place): unknown {
    if (!this.#isConstant?.(part)) return this.#value(part, steps, place);
    const bySteps = place.isListed ? this.#carried.listed : this.#carried.named;
    let known = bySteps.get(steps);
    if (!known) bySteps.set(steps, (known = new WeakMap()));
    if (known.has(part)) return known.get(part);
    const eventsBefore = this.functionCalls + this.unmet.length;
    const carried = this.#value(part, steps, place);
    // A function may give something else next time. Frozen, a copy is serialised only once.
    if (this.functionCalls + this.unmet.length === eventsBefore)
      known.set(part, deepFreeze(carried));
    return carried;
  }

  #fields(object: Fields, steps: Steps): unknown {
    const { drop, fields, entries, knownKeys, minSize = 0 } = steps;
    if (!(drop ?? fields ?? entries ?? knownKeys)) return object;
    // A new object, since one that has had a key deleted is slow to validate and to serialise.
    const kept: Fields = {};
    let size = 0;
    let isChanged = false;
    for (const key in object) {
      const field = object[key];
      if (field === undefined) continue;
      const isUnknown = drop?.includes(key) || (knownKeys && !knownKeys(key));
      const carried = isUnknown ? leftOut : this.#field(object, key, steps);
      isChanged ||= carried !== field;
      if (carried !== leftOut) {
        put(kept, key, carried);
        size++;
      } else if (steps.required?.includes(key) && !steps.demands?.some((it) => it.key === key)) {
        return leftOut;
      }
    }
    if (!isChanged) return object;
    return size < minSize ? leftOut : kept;
  }

  #field(holder: Fields, key: string, { fields, entries }: Steps): unknown {
    const named = fields && Object.hasOwn(fields, key) ? fields[key] : undefined;
    const steps = named ?? entries?.find(({ when }) => when(key))?.steps;
    return steps ? this.#part(holder[key], steps, { holder, isListed: !named }) : holder[key];
  }
}

/** An assignment to `__proto__` would set the prototype. */
function put(object: Fields, key: string, value: unknown): void {
  if (key !== '__proto__') object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, configurable: true });
}

function deepFreeze(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value;
  Object.values(value).forEach(deepFreeze);
  return Object.freeze(value);
}
