import { pointerSegment } from '../json.js';
import type { Issue } from './issue.js';
import { maxDepth, type Fields } from './plain-json.js';
import { maxIssues } from './report.js';

/** A value that JSON cannot hold, or one that lies too deep. */
export interface Misfit {
  pointer: string;
  value?: unknown;
  isTooDeep?: boolean;
}

/** Such as `Object`, `Date` or `Map`. */
function classOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

/** Copies the own properties of a value that is not plain JSON, and lists what does not fit. */
export function toPlainJson(
  value: unknown,
  misfits: Misfit[],
  pointer = '',
  room = maxDepth,
): unknown {
  if (typeof value === 'string' || typeof value === 'boolean') return value;
  if (value === null || Number.isFinite(value)) return value;
  if (!Array.isArray(value) && classOf(value) !== 'Object') return misfits.push({ pointer, value });
  if (room === 0) return misfits.push({ pointer, isTooDeep: true });
  // A cycle may have any number of branches, so the first one ends the walk.
  const copy = (item: unknown, key: string | number): unknown =>
    misfits.length >= maxIssues || misfits.at(-1)?.isTooDeep
      ? null
      : toPlainJson(item, misfits, `${pointer}/${pointerSegment(key)}`, room - 1);
  if (Array.isArray(value)) return Array.from(value, copy);
  const fields = Object.create(null) as Fields;
  for (const [key, item] of Object.entries(value as object)) {
    if (item !== undefined) fields[key] = copy(item, key);
  }
  return fields;
}

export function misfitIssue({ pointer, value, isTooDeep }: Misfit): Issue {
  if (!isTooDeep) return { pointer, keyword: 'json', message: whyNotJson(value) };
  const message = `is nested too deeply (the limit is ${maxDepth} levels) or circular`;
  return { pointer, keyword: 'depth', message };
}

function whyNotJson(value: unknown): string {
  if (value === undefined) return 'undefined is not JSON';
  if (typeof value === 'number') return `${value} is not JSON; use a finite number`;
  if (typeof value === 'bigint') return 'a BigInt is not JSON; use a number or a string';
  if (typeof value !== 'object') return `a ${typeof value} is not JSON`;
  if (classOf(value) === 'Date') return 'a Date is not JSON; use its toISOString()';
  return `an instance of ${classOf(value)} is not JSON`;
}
