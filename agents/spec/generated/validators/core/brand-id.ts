import * as v from '../../support/validation.js';

const pattern = /^[a-z0-9_]+$/u;

export function checkBrandId(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.pattern(value, pattern, report);
}
