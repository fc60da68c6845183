import { pointerSegment } from '../json.js';
import type { Issue } from './issue.js';
import { maxDepth, type Fields } from './plain-json.js';
import { maxIssues } from './report.js';

/** Copies the own properties of a value that is not plain JSON, and lists what JSON cannot hold. */
export function toPlainJson(
  value: unknown,
  found: Issue[],
  pointer = '',
  room = maxDepth,
): unknown {
  const message = describeAlien(value);
  if (message) return found.push({ pointer, keyword: 'json', message });
  if (typeof value !== 'object' || value === null) return value;
  if (room === 0) return found.push(tooDeep(pointer));
  // A cycle may have any number of branches, so the first one ends the walk.
  const copy = (item: unknown, key: string | number): unknown =>
    found.length >= maxIssues || found.at(-1)?.keyword === 'depth'
      ? null
      : toPlainJson(item, found, `${pointer}/${pointerSegment(key)}`, room - 1);
  if (Array.isArray(value)) return Array.from(value, copy);
  const fields = Object.create(null) as Fields;
  for (const [key, item] of Object.entries(value)) {
    if (item !== undefined) fields[key] = copy(item, key);
  }
  return fields;
}

export function tooDeep(pointer: string): Issue {
  const message = `is nested too deeply (the limit is ${maxDepth} levels) or circular`;
  return { pointer, keyword: 'depth', message };
}

function describeAlien(value: unknown): string | undefined {
  switch (typeof value) {
    case 'string':
    case 'boolean':
      return undefined;
    case 'number':
      return Number.isFinite(value) ? undefined : `${value} is not JSON; use a finite number`;
    case 'bigint':
      return 'a BigInt is not JSON; use a number or a string';
    case 'undefined':
      return 'undefined is not JSON';
    case 'object': {
      const kind = Object.prototype.toString.call(value).slice('[object '.length, -1);
      if (kind === 'Object' || kind === 'Array' || kind === 'Null') return undefined;
      if (kind === 'Date') return 'a Date is not JSON; use its toISOString()';
      return `an instance of ${kind} is not JSON`;
    }
    default:
      return `a ${typeof value} is not JSON`;
  }
}
