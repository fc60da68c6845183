import { wrongCount } from './arrays.js';
import { countFields } from './equality.js';
import { fail, fieldName, listed } from './messages.js';
import type { Check, Report } from './report.js';
import type { Fields } from './plain-json.js';

/** Reads a key that every object inherits, such as `constructor`. */
export function own(value: Fields, key: string): unknown {
  return Object.hasOwn(value, key) ? value[key] : undefined;
}

/** Reports those of `keys` that are absent; `cause` is the field that makes them required. */
export function missing(
  report: Report | undefined,
  value: Fields,
  keys: readonly string[],
  cause?: string,
): boolean {
  if (!report) return false;
  const keyword = cause === undefined ? 'required' : 'dependentRequired';
  const condition = cause === undefined ? '' : ` when ${fieldName(cause)} is present`;
  for (const key of keys) {
    if (own(value, key) !== undefined) continue;
    reportMissing(report, value, key, keyword, condition);
  }
  return false;
}

export function reportMissing(
  report: Report,
  value: Fields,
  key: string,
  keyword: string,
  detail: string,
): false {
  const message = `${fieldName(key)} is required${detail}`;
  return report.at(key).add({
    keyword,
    message,
    improve({ nearestField, undeclaredKeys }) {
      const stranger = nearestField(key, undeclaredKeys(value));
      return stranger && `${fieldName(stranger)} is not in the spec; ${message}`;
    },
  });
}

/** A field that a closed object does not declare. */
export function unexpected(
  at: Report | undefined,
  declared: readonly string[],
  keyword = 'additionalProperties',
): boolean {
  return at !== undefined && reportUnexpected(at, declared, keyword);
}

function reportUnexpected(at: Report, declared: readonly string[], keyword: string): false {
  const key = String(at.key);
  const message = `${fieldName(key)} is not allowed here`;
  // So that it does not count as declared.
  at.owner = undefined;
  return at.add({
    keyword,
    message,
    improve({ nearestField }) {
      const meant = nearestField(key, declared);
      return meant && `${message}; did you mean ${fieldName(meant)}?`;
    },
  });
}

/** `not` with `required`: the fields may not all be present. */
export function forbidden(report: Report | undefined, key: string, ...others: string[]): boolean {
  if (!report) return false;
  const company =
    others.length > 0 ? `together with ${listed(others.map(fieldName), 'and')}` : 'here';
  return fail(report.at(key), 'not', `${fieldName(key)} is not allowed ${company}`);
}

export function minProperties(value: Fields, limit: number, report?: Report): boolean {
  return countFields(value) >= limit || wrongCount(report, 'minProperties', limit, 'field');
}

export function maxProperties(value: Fields, limit: number, report?: Report): boolean {
  return countFields(value) <= limit || wrongCount(report, 'maxProperties', limit, 'field');
}

export function propertyNames(value: Fields, check: Check, report?: Report): boolean {
  for (const key in value) {
    if (value[key] === undefined || check(key)) continue;
    if (!report || report.isFull) return false;
    for (const { fault } of report.trial(check, key).findings) {
      fail(report.at(key), 'propertyNames', `the name ${fieldName(key)} ${fault.message}`);
    }
  }
  return true;
}
