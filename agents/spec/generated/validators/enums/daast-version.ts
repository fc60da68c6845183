import * as v from '../../support/validation.js';

export function isDaastVersion(value: unknown): boolean {
  return v.confirm(checkDaastVersion(value), checkDaastVersion, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateDaastVersion(value: unknown): v.Issue[] {
  return v.issues(checkDaastVersion(value), checkDaastVersion, value);
}

export const DaastVersionSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateDaastVersion);

const choices = /* @__PURE__ */ v.choices(['1.0', '1.1']);

export function checkDaastVersion(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
