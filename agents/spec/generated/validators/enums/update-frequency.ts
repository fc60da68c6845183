import * as v from '../../support/validation.js';

export function isUpdateFrequency(value: unknown): boolean {
  return v.confirm(checkUpdateFrequency(value), checkUpdateFrequency, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateUpdateFrequency(value: unknown): v.Issue[] {
  return v.issues(checkUpdateFrequency(value), checkUpdateFrequency, value);
}

export const UpdateFrequencySchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateUpdateFrequency);

const choices = /* @__PURE__ */ v.choices(['realtime', 'hourly', 'daily', 'weekly']);

export function checkUpdateFrequency(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
