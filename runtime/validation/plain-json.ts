import type { Check, Report } from './report.js';

// A check reads a value once, taking it to be what `JSON.parse` makes. Whatever it meets that may
// not be (a class instance, NaN, deep nesting) raises a doubt, and the verdict is then worked out
// again with care.

/** Arrays and objects may nest this deep. */
export const maxDepth = 256;
/** The quick pass does not count the levels that the schema spells out, so it leaves them room. */
const quickDepth = maxDepth / 2;

export type Fields = Record<string, unknown>;

interface Outcome {
  valid: boolean;
  trial?: Report;
}

let isDoubted = false;
/** Set while a value that is known to be plain JSON is checked. */
export let trust: { outcomes?: Map<Check, Map<unknown, Outcome>> } | undefined;

function doubt(): false {
  isDoubted = true;
  return false;
}

const emptyObject = {};

/** Whether the check that just ended can be relied on. */
export function isSettled(): boolean {
  if (isDoubted) return (isDoubted = false);
  // A polluted `Object.prototype` would show in every loop over keys.
  for (const _ in emptyObject) return false;
  return true;
}

export function isPlainObject(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || doubt();
}

/** Any JSON value: the schema `true`. */
export function json(value: unknown): boolean {
  return typeof value === 'string' || trust !== undefined || isPlain(value, quickDepth);
}

export function jsonFields(value: Fields): boolean {
  return trust !== undefined || hasPlainFields(value, quickDepth);
}

export function isPlain(value: unknown, room: number): boolean {
  if (typeof value !== 'object') {
    return (
      typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value) || doubt()
    );
  }
  if (value === null) return true;
  if (room === 0) return doubt();
  if (!Array.isArray(value))
    return isPlainObject(value) && hasPlainFields(value as Fields, room - 1);
  for (let index = 0; index < value.length; index++) {
    if (!isPlain(value[index], room - 1)) return false;
  }
  return true;
}

function hasPlainFields(value: Fields, room: number): boolean {
  for (const key in value) {
    const item = value[key];
    if (typeof item !== 'string' && item !== undefined && !isPlain(item, room)) return false;
  }
  return true;
}

/** Checks a value that is known to be plain JSON. */
export function trusting(check: Check, value: unknown, report?: Report): boolean {
  const outer = trust;
  trust = {};
  try {
    return check(value, report);
  } catch (error) {
    // Within the depth limit, only a long chain of schemas at each level can use up the stack.
    if (error instanceof RangeError) return doubt();
    throw error;
  } finally {
    trust = outer;
  }
}

/** Enters a schema that refers to itself. The outermost call makes sure that the value ends. */
export function recursive(check: Check, value: unknown, report?: Report): boolean {
  return trust ? check(value, report) : json(value) && trusting(check, value);
}

/** Runs a check once for each value. Branches that share a subschema would else be exponential. */
export function once(check: Check, value: unknown, report?: Report): boolean {
  if (!trust) return recursive(check, value);
  trust.outcomes ??= new Map();
  let byValue = trust.outcomes.get(check);
  if (!byValue) trust.outcomes.set(check, (byValue = new Map<unknown, Outcome>()));
  let outcome = byValue.get(value);
  if (!outcome) byValue.set(value, (outcome = { valid: check(value) }));
  if (!report) return outcome.valid;
  outcome.trial ??= report.trial(check, value);
  return report.adopt(outcome.trial);
}
