import { types } from 'node:util';
import { isRecord } from '../json.js';
import { hasMarkedNumbers } from '../long-numbers.js';
import { markConstant } from '../validation/constants.js';
import { encode, type Encoded } from './encode.js';

/** JSON that can never go stale, in every form that a transport needs. */
export interface FixedJson extends Encoded {
  json: string;
}

/** The first fields of an object, for as long as they are the same ones. */
interface Opening {
  keys: string[];
  values: unknown[];
  /** Their JSON, with no closing brace. */
  fixed: FixedJson | undefined;
}

/** Shallow enough that a validator never runs into its own depth limit inside one. */
const MAX_DEPTH = 32;

/** Only frozen objects are entered. One that holds something that can change has `false`. */
const constants = new WeakMap<object, boolean>();
const wholes = new WeakMap<object, FixedJson | undefined>();
/** By the first frozen object among the fields, which all copies of one original share. */
const openings = new WeakMap<object, Opening>();

/**
 * A list item's JSON, as the part that is kept from one reply to the next and the text after it.
 * Gives `undefined` if no part can be kept.
 */
export function splitItem(item: unknown): [kept: FixedJson, rest: string] | undefined {
  if (!isConstant(item)) return isRecord(item) ? splitCopy(item) : undefined;
  if (!wholes.has(item)) wholes.set(item, fix(JSON.stringify(item)));
  const whole = wholes.get(item);
  return whole && [whole, ''];
}

/** For `{ ...product, note }`: what it took over from a frozen original need not be redone. */
function splitCopy(item: Record<string, unknown>): [FixedJson, string] | undefined {
  const anchor = firstObjectIn(item);
  if (!isConstant(anchor) || 'toJSON' in item) return undefined;
  const fields = Object.entries(item);
  const known = openings.get(anchor);
  const differsAt = fields.findIndex(([key, value], index) =>
    known ? key !== known.keys[index] || value !== known.values[index] : !isFixedValue(value),
  );
  const length = differsAt < 0 ? fields.length : differsAt;
  // An opening only ever shrinks, so it soon settles on the fields that stay the same.
  const opening = known?.keys.length === length ? known : openingOf(fields.slice(0, length));
  if (opening !== known) openings.set(anchor, opening);
  if (!opening.fixed) return undefined;
  const rest = JSON.stringify(Object.fromEntries(fields.slice(length)));
  return [opening.fixed, rest === '{}' ? '}' : `,${rest.slice(1)}`];
}

function firstObjectIn(item: Record<string, unknown>): unknown {
  for (const key in item) if (typeof item[key] === 'object') return item[key];
  return undefined;
}

function openingOf(fields: [string, unknown][]): Opening {
  const json = JSON.stringify(Object.fromEntries(fields));
  return {
    keys: fields.map(([key]) => key),
    values: fields.map(([, value]) => value),
    fixed: json === '{}' ? undefined : fix(json.slice(0, -1)),
  };
}

function fix(json: string): FixedJson | undefined {
  if (hasMarkedNumbers(json)) return undefined;
  const { bytes, escaped } = encode([json]);
  // Copies of their own, or each would keep a whole pooled slab alive.
  return { json, bytes: new Uint8Array(bytes), escaped: new Uint8Array(escaped) };
}

function isFixedValue(value: unknown): boolean {
  return isPrimitive(value) || isConstant(value);
}

function isPrimitive(value: unknown): boolean {
  return value === null || (typeof value !== 'object' && typeof value !== 'function');
}

export function isConstant(value: unknown): value is object {
  if (typeof value !== 'object' || value === null) return false;
  let verdict = constants.get(value);
  if (verdict === undefined && Object.isFrozen(value)) {
    constants.set(value, (verdict = isDeeplyFrozen(value, MAX_DEPTH)));
    if (verdict) markConstant(value);
    // A copy of a frozen item is checked anew, and this lets the check skip what its lists hold.
    if (verdict && Array.isArray(value)) value.forEach(isConstant);
  }
  return verdict === true;
}

/** Freezing does not fix what a getter, a proxy, a `toJSON` or a `Date` gives. */
function isDeeplyFrozen(value: unknown, room: number): boolean {
  if (isPrimitive(value)) return true;
  if (room === 0 || types.isProxy(value) || !Object.isFrozen(value)) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  const isPlain = Array.isArray(value)
    ? prototype === Array.prototype
    : typeof value === 'object' && (prototype === Object.prototype || prototype === null);
  return (
    isPlain &&
    Object.values(Object.getOwnPropertyDescriptors(value)).every(
      (property) => 'value' in property && isDeeplyFrozen(property.value, room - 1),
    )
  );
}
