import type { Fields } from './plain-json.js';

/** JSON equality: the order of keys does not matter, and an `undefined` property is absent. */
export function equal(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  if (typeof left !== 'object' || typeof right !== 'object' || !left || !right) return false;
  if (!Array.isArray(left)) {
    return !Array.isArray(right) && equalFields(left as Fields, right as Fields);
  }
  return (
    Array.isArray(right) &&
    left.length === right.length &&
    left.every((item, index) => equal(item, right[index]))
  );
}

function equalFields(left: Fields, right: Fields): boolean {
  let count = 0;
  for (const key in left) {
    const item = left[key];
    if (item === undefined || !Object.prototype.hasOwnProperty.call(left, key)) continue;
    if (!equal(item, right[key]) || !Object.hasOwn(right, key)) return false;
    count++;
  }
  return count === countFields(right);
}

export function countFields(value: Fields): number {
  let count = 0;
  for (const key in value) {
    if (value[key] !== undefined && Object.prototype.hasOwnProperty.call(value, key)) count++;
  }
  return count;
}

const mostComparedInPairs = 12;

/** The indexes of the first item that repeats another, and of that other. */
export function findRepeat(items: readonly unknown[]): [number, number] | undefined {
  if (items.length > mostComparedInPairs) return findRepeatByHash(items);
  for (let index = 1; index < items.length; index++) {
    for (let earlier = 0; earlier < index; earlier++) {
      if (equal(items[index], items[earlier])) return [index, earlier];
    }
  }
  return undefined;
}

function findRepeatByHash(items: readonly unknown[]): [number, number] | undefined {
  // A fresh seed, so that no one can prepare items that collide.
  const seed = (Math.random() * 2 ** 32) | 0;
  const mask = 2 ** Math.ceil(Math.log2(items.length * 2)) - 1;
  const slots = new Int32Array(mask + 1).fill(-1);
  const hashes = new Int32Array(items.length);
  for (let index = 0; index < items.length; index++) {
    const code = hash(items[index], seed);
    let slot = code & mask;
    for (let earlier; (earlier = slots[slot] ?? -1) >= 0; slot = (slot + 1) & mask) {
      if (hashes[earlier] === code && equal(items[index], items[earlier])) return [index, earlier];
    }
    slots[slot] = index;
    hashes[index] = code;
  }
  return undefined;
}

function mix(state: number, input: number): number {
  const product = Math.imul(state ^ input, 0x9e3779b1);
  const folded = Math.imul(product ^ (product >>> 15), 0x85ebca6b);
  return folded ^ (folded >>> 13);
}

function hashText(text: string, seed: number): number {
  let state = mix(seed, text.length);
  for (let index = 0; index < text.length; index++) state = mix(state, text.charCodeAt(index));
  return state;
}

// Each kind of value starts from its own state, so that `[1]`, `["1"]` and `[[1]]` differ.
function hash(value: unknown, seed: number): number {
  if (typeof value === 'string') return hashText(value, seed);
  if (typeof value === 'number' && (value | 0) === value) return mix(mix(seed, -1), value);
  if (typeof value !== 'object' || value === null) return hashText(String(value), mix(seed, -2));
  if (Array.isArray(value)) {
    return value.reduce<number>((state, item) => mix(state, hash(item, seed)), mix(seed, -3));
  }
  let sum = 0;
  for (const key in value) {
    const item = (value as Fields)[key];
    if (item !== undefined) sum = (sum + hash(item, hashText(key, seed))) | 0;
  }
  return mix(mix(seed, -4), sum);
}
