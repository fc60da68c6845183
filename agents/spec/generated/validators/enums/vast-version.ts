import * as v from '../../support/validation.js';

export function isVastVersion(value: unknown): boolean {
  return v.confirm(checkVastVersion(value), checkVastVersion, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateVastVersion(value: unknown): v.Issue[] {
  return v.issues(checkVastVersion(value), checkVastVersion, value);
}

export const VastVersionSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateVastVersion);

const choices = /* @__PURE__ */ v.choices(['2.0', '3.0', '4.0', '4.1', '4.2', '4.3']);

export function checkVastVersion(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
