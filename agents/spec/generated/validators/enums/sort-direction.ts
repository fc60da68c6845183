import * as v from '../../support/validation.js';

export function isSortDirection(value: unknown): boolean {
  return v.confirm(checkSortDirection(value), checkSortDirection, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateSortDirection(value: unknown): v.Issue[] {
  return v.issues(checkSortDirection(value), checkSortDirection, value);
}

export const SortDirectionSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateSortDirection);

const choices = /* @__PURE__ */ v.choices(['asc', 'desc']);

export function checkSortDirection(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
