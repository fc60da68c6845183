import * as v from '../../support/validation.js';

export function isBrandId(value: unknown): boolean {
  return v.confirm(checkBrandId(value), checkBrandId, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateBrandId(value: unknown): v.Issue[] {
  return v.issues(checkBrandId(value), checkBrandId, value);
}

export const BrandIdSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateBrandId);

const pattern = /^[a-z0-9_]+$/u;

export function checkBrandId(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.pattern(value, pattern, report);
}
