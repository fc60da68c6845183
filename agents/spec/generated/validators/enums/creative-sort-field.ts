import * as v from '../../support/validation.js';

export function isCreativeSortField(value: unknown): boolean {
  return v.confirm(checkCreativeSortField(value), checkCreativeSortField, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateCreativeSortField(value: unknown): v.Issue[] {
  return v.issues(checkCreativeSortField(value), checkCreativeSortField, value);
}

export const CreativeSortFieldSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateCreativeSortField);

const choices = /* @__PURE__ */ v.choices([
  'created_date', 'updated_date', 'name', 'status', 'assignment_count',
]);

export function checkCreativeSortField(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
