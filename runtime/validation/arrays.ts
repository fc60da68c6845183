import { recall } from './constants.js';
import { findRepeat } from './equality.js';
import { counted, fail } from './messages.js';
import type { Check, Report } from './report.js';
import { string } from './types.js';

type Items = readonly unknown[];

export function items(value: Items, check: Check, report?: Report): boolean {
  if (report) return itemsFrom(value, 0, check, report);
  if (recall.active !== undefined) return unrecalledItems(value, check, recall.active);
  // The hottest loop of all has its own copy, which the engine keeps free of reports.
  for (let index = 0; index < value.length; index++) {
    if (check(value[index], undefined) === false) return false;
  }
  return true;
}

/** The commonest list of all, without a call for each item. */
export function strings(value: Items, report?: Report): boolean {
  for (let index = 0; index < value.length; index++) {
    if (typeof value[index] !== 'string') return itemsFrom(value, index, string, report);
  }
  return true;
}

function unrecalledItems(value: Items, check: Check, records: WeakMap<object, Set<object>>) {
  for (let index = 0; index < value.length; index++) {
    const passed = records.get(value[index] as object);
    if (passed?.has(check)) continue;
    if (check(value[index], undefined) === false) return false;
    passed?.add(check);
  }
  return true;
}

export function itemsFrom(value: Items, start: number, check: Check, report?: Report): boolean {
  for (let index = start; index < value.length; index++) {
    if (!check(value[index], report?.at(index)) && (!report || report.isFull)) return false;
  }
  return true;
}

export function prefixItems(value: Items, checks: readonly Check[], report?: Report): boolean {
  for (let index = 0; index < checks.length && index < value.length; index++) {
    if (!checks[index]?.(value[index], report?.at(index)) && !report) return false;
  }
  return true;
}

export function minItems(value: Items, limit: number, report?: Report): boolean {
  return value.length >= limit || wrongCount(report, 'minItems', limit, 'item');
}

export function maxItems(value: Items, limit: number, report?: Report): boolean {
  return value.length <= limit || wrongCount(report, 'maxItems', limit, 'item');
}

export function wrongCount(
  report: Report | undefined,
  keyword: string,
  limit: number,
  noun: string,
): boolean {
  if (!report) return false;
  const bound = keyword.startsWith('max') ? 'at most' : 'at least';
  return fail(report, keyword, `must have ${bound} ${counted(limit, noun)}`);
}

export function uniqueItems(value: Items, report?: Report): boolean {
  const repeat = findRepeat(value);
  if (!repeat) return true;
  return fail(report?.at(repeat[0]), 'uniqueItems', `repeats item ${repeat[1]}; items must differ`);
}

/** `wanted` says what `check` looks for. */
export function contains(
  value: Items,
  check: Check,
  [least, most]: [least: number, most?: number],
  wanted: string,
  report?: Report,
): boolean {
  const enough = most === undefined ? least : Math.max(least, most + 1);
  let count = 0;
  for (let index = 0; index < value.length && count < enough; index++) {
    if (check(value[index])) count++;
  }
  if (count < least) {
    const keyword = least === 1 ? 'contains' : 'minContains';
    return fail(report, keyword, `must have at least ${counted(least, 'item')} ${wanted}`);
  }
  if (most === undefined || count <= most) return true;
  return fail(report, 'maxContains', `must have at most ${counted(most, 'item')} ${wanted}`);
}
