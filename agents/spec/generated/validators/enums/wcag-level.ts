import * as v from '../../support/validation.js';

export function isWcagLevel(value: unknown): boolean {
  return v.confirm(checkWcagLevel(value), checkWcagLevel, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateWcagLevel(value: unknown): v.Issue[] {
  return v.issues(checkWcagLevel(value), checkWcagLevel, value);
}

export const WcagLevelSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateWcagLevel);

const choices = /* @__PURE__ */ v.choices(['A', 'AA', 'AAA']);

export function checkWcagLevel(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
