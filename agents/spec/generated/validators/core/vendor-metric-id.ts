import * as v from '../../support/validation.js';

const pattern = /^[a-z][a-z0-9_]*$/u;

export function checkVendorMetricId(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) &&
    v.minLength(value, 1, report) &&
    v.maxLength(value, 64, report) &&
    v.pattern(value, pattern, report);
}
