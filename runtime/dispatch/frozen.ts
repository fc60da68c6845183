import { types } from 'node:util';
import { hasMarkedNumbers } from '../long-numbers.js';
import { markConstant } from '../validation/constants.js';
import { encode, type Encoded } from './encode.js';

/** The JSON of a list item that can never change. */
export interface FrozenItem extends Encoded {
  json: string;
}

/** Shallow enough that a validator never runs into its own depth limit inside one. */
const maxDepth = 32;

/** `null` stands for a frozen object that holds something that can change. */
const items = new WeakMap<object, FrozenItem | null>();

export function frozenItem(value: unknown): FrozenItem | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  let item = items.get(value);
  if (item === undefined && Object.isFrozen(value)) items.set(value, (item = describe(value)));
  return item ?? undefined;
}

function describe(value: object): FrozenItem | null {
  if (!isConstant(value, maxDepth)) return null;
  const json = JSON.stringify(value);
  if (hasMarkedNumbers(json)) return null;
  markConstant(value);
  // Copies of their own, or each would keep a whole pooled slab alive.
  const { bytes, escaped } = encode(json);
  return { json, bytes: new Uint8Array(bytes), escaped: new Uint8Array(escaped) };
}

/** Freezing does not fix what a getter, a proxy, a `toJSON` or a `Date` gives. */
function isConstant(value: unknown, room: number): boolean {
  if (typeof value !== 'object') return typeof value !== 'function';
  if (value === null) return true;
  if (room === 0 || types.isProxy(value) || !Object.isFrozen(value)) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  const isPlain = Array.isArray(value)
    ? prototype === Array.prototype
    : prototype === Object.prototype || prototype === null;
  return (
    isPlain &&
    Object.values(Object.getOwnPropertyDescriptors(value)).every(
      (property) => 'value' in property && isConstant(property.value, room - 1),
    )
  );
}
