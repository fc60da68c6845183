import * as v from '../../support/validation.js';

export function isMatchType(value: unknown): boolean {
  return v.confirm(checkMatchType(value), checkMatchType, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateMatchType(value: unknown): v.Issue[] {
  return v.issues(checkMatchType(value), checkMatchType, value);
}

export const MatchTypeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateMatchType);

const choices = /* @__PURE__ */ v.choices(['broad', 'phrase', 'exact']);

export function checkMatchType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
