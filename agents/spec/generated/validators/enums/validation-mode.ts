import * as v from '../../support/validation.js';

export function isValidationMode(value: unknown): boolean {
  return v.confirm(checkValidationMode(value), checkValidationMode, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateValidationMode(value: unknown): v.Issue[] {
  return v.issues(checkValidationMode(value), checkValidationMode, value);
}

export const ValidationModeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateValidationMode);

const choices = /* @__PURE__ */ v.choices(['strict', 'lenient']);

export function checkValidationMode(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
