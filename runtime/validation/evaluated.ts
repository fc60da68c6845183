import { fail } from './messages.js';
import { unexpected } from './objects.js';
import type { Check, Report } from './report.js';
import type { Fields } from './plain-json.js';

/** The keys or indexes of one value that its subschemas have evaluated. */
export type Evaluated = Set<string | number>;

/** Compiled from one schema: marks what it evaluates in a value that it accepts. */
export type Marker<Value> = (value: Value, seen: Evaluated) => void;

export function markKeys(seen: Evaluated, keys: readonly string[]): void {
  for (const key of keys) seen.add(key);
}

export function markFields(seen: Evaluated, value: Fields, pattern?: RegExp): void {
  for (const key in value) if (!pattern || pattern.test(key)) seen.add(key);
}

export function markPrefix(seen: Evaluated, length: number): void {
  for (let index = 0; index < length; index++) seen.add(index);
}

export function markItems(seen: Evaluated, value: readonly unknown[], check: Check): void {
  for (const [index, item] of value.entries()) if (check(item)) seen.add(index);
}

/** A `check` of `false` is the schema `false`. */
export function unevaluatedProperties(
  value: Fields,
  mark: Marker<Fields>,
  check: Check | false,
  report?: Report,
): boolean {
  const seen: Evaluated = new Set();
  mark(value, seen);
  for (const key in value) {
    if (seen.has(key) || value[key] === undefined) continue;
    if (report?.isFull) return false;
    const at = report?.field(value, key);
    const valid = check
      ? check(value[key], at)
      : unexpected(at, at ? [...seen].map(String) : [], 'unevaluatedProperties');
    if (at) at.declare();
    else if (!valid) return false;
  }
  return true;
}

export function unevaluatedItems(
  value: unknown[],
  mark: Marker<unknown[]>,
  check: Check | false,
  report?: Report,
): boolean {
  const seen: Evaluated = new Set();
  mark(value, seen);
  return value.every((item, index) => {
    if (seen.has(index)) return true;
    const at = report?.at(index);
    return (
      (check ? check(item, at) : fail(at, 'unevaluatedItems', 'is not allowed here')) || report
    );
  });
}
