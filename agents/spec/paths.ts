import { isRecord, pointerKeys } from '../../runtime/json.js';

export type Fields = Record<string, unknown>;

export function valueAt(value: unknown, keys: readonly string[]): unknown {
  return keys.reduce((holder, key) => (holder as Fields | undefined)?.[key], value);
}

/** `/packages/0/budget` as `packages.budget`. */
export function listedPath(pointer: string): string {
  return pointerKeys(pointer)
    .filter((key) => !/^\d+$/.test(key))
    .join('.');
}

/** A copy with each object at the path changed. Lists need no step, and `*` is any key. */
export function changedAt(
  value: unknown,
  path: readonly string[],
  change: (holder: Fields) => Fields,
): unknown {
  if (Array.isArray(value)) return value.map((item) => changedAt(item, path, change));
  if (!isRecord(value)) return value;
  const [step, ...rest] = path;
  if (step === undefined) return change(value);
  const entries = Object.entries(value).map(([key, field]) => [
    key,
    step === key || step === '*' ? changedAt(field, rest, change) : field,
  ]);
  return Object.fromEntries(entries);
}

/** A copy without the fields and items at these JSON Pointers. What it keeps whole is shared. */
export function without<Value>(value: Value, pointers: readonly string[]): Value {
  return pointers.length > 0 ? (omit(value, pointers.map(pointerKeys), 0) as Value) : value;
}

function omit(value: unknown, paths: string[][], depth: number): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const byKey = new Map<string | undefined, string[][]>();
  for (const path of paths) {
    const group = byKey.get(path[depth]);
    if (group) group.push(path);
    else byKey.set(path[depth], [path]);
  }
  const kept = Object.entries(value).flatMap(([key, part]): [string, unknown][] => {
    const inner = byKey.get(key);
    if (inner?.some(({ length }) => length === depth + 1)) return [];
    return [[key, inner ? omit(part, inner, depth + 1) : part]];
  });
  return Array.isArray(value) ? kept.map(([, item]) => item) : Object.fromEntries(kept);
}
