import * as v from '../../support/validation.js';

export function isGopType(value: unknown): boolean {
  return v.confirm(checkGopType(value), checkGopType, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateGopType(value: unknown): v.Issue[] {
  return v.issues(checkGopType(value), checkGopType, value);
}

export const GopTypeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateGopType);

const choices = /* @__PURE__ */ v.choices(['closed', 'open']);

export function checkGopType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
