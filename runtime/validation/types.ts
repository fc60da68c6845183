import { isRecord } from '../json.js';
import { kindOf } from './messages.js';
import { isPlainObject, trust, type Fields } from './plain-json.js';
import type { Report } from './report.js';

// These stay tiny, so that the engine always inlines them.

export function wrongType(report: Report | undefined, value: unknown, expected: string): false {
  if (!report) return false;
  const isFraction = typeof value === 'number' && expected.includes('integer');
  const actual = isFraction ? 'a fraction' : kindOf(value);
  return report.add({ keyword: 'type', expected, message: `must be ${expected}, not ${actual}` });
}

export function string(value: unknown, report?: Report): value is string {
  return typeof value === 'string' || wrongType(report, value, 'a string');
}

export function number(value: unknown, report?: Report): value is number {
  return Number.isFinite(value) || wrongType(report, value, 'a number');
}

export function integer(value: unknown, report?: Report): value is number {
  return Number.isInteger(value) || wrongType(report, value, 'an integer');
}

export function boolean(value: unknown, report?: Report): value is boolean {
  return typeof value === 'boolean' || wrongType(report, value, 'a boolean');
}

export function nil(value: unknown, report?: Report): value is null {
  return value === null || wrongType(report, value, 'null');
}

export function array(value: unknown, report?: Report): value is unknown[] {
  return Array.isArray(value) || wrongType(report, value, 'an array');
}

export function object(value: unknown, report?: Report): value is Fields {
  // Asking for the prototype is a call into the engine, which a value known to be JSON can skip.
  if (trust !== undefined) return isRecord(value) || wrongType(report, value, 'an object');
  return (
    (value !== null && value !== undefined && Object.getPrototypeOf(value) === Object.prototype) ||
    // The comparison tells the engine that the result is a boolean, which spares each caller a test.
    isOtherObject(value, report) === true
  );
}

function isOtherObject(value: unknown, report: Report | undefined): boolean {
  return isRecord(value) ? isPlainObject(value) : wrongType(report, value, 'an object');
}
