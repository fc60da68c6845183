import * as v from '../../support/validation.js';

export function isViewabilityStandard(value: unknown): boolean {
  return v.confirm(checkViewabilityStandard(value), checkViewabilityStandard, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateViewabilityStandard(value: unknown): v.Issue[] {
  return v.issues(checkViewabilityStandard(value), checkViewabilityStandard, value);
}

export const ViewabilityStandardSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateViewabilityStandard);

const choices = /* @__PURE__ */ v.choices(['mrc', 'groupm']);

export function checkViewabilityStandard(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
