import * as v from '../../support/validation.js';

export function isVendorMetricId(value: unknown): boolean {
  return v.confirm(checkVendorMetricId(value), checkVendorMetricId, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateVendorMetricId(value: unknown): v.Issue[] {
  return v.issues(checkVendorMetricId(value), checkVendorMetricId, value);
}

export const VendorMetricIdSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateVendorMetricId);

const pattern = /^[a-z][a-z0-9_]*$/u;

export function checkVendorMetricId(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) &&
    v.minLength(value, 1, report) &&
    v.maxLength(value, 64, report) &&
    v.pattern(value, pattern, report);
}
