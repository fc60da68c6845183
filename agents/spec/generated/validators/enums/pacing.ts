import * as v from '../../support/validation.js';

export function isPacing(value: unknown): boolean {
  return v.confirm(checkPacing(value), checkPacing, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validatePacing(value: unknown): v.Issue[] {
  return v.issues(checkPacing(value), checkPacing, value);
}

export const PacingSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validatePacing);

const choices = /* @__PURE__ */ v.choices(['even', 'asap', 'front_loaded']);

export function checkPacing(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
