import * as v from '../../support/validation.js';

export function isExclusivity(value: unknown): boolean {
  return v.confirm(checkExclusivity(value), checkExclusivity, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateExclusivity(value: unknown): v.Issue[] {
  return v.issues(checkExclusivity(value), checkExclusivity, value);
}

export const ExclusivitySchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateExclusivity);

const choices = /* @__PURE__ */ v.choices(['none', 'category', 'exclusive']);

export function checkExclusivity(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
