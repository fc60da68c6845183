import * as v from '../../support/validation.js';

export function isPropertyId(value: unknown): boolean {
  return v.confirm(checkPropertyId(value), checkPropertyId, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validatePropertyId(value: unknown): v.Issue[] {
  return v.issues(checkPropertyId(value), checkPropertyId, value);
}

export const PropertyIdSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validatePropertyId);

const pattern = /^[a-z0-9_]+$/u;

export function checkPropertyId(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.pattern(value, pattern, report);
}
