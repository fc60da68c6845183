import * as v from '../../support/validation.js';

export function isDisclosurePersistence(value: unknown): boolean {
  return v.confirm(checkDisclosurePersistence(value), checkDisclosurePersistence, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateDisclosurePersistence(value: unknown): v.Issue[] {
  return v.issues(checkDisclosurePersistence(value), checkDisclosurePersistence, value);
}

export const DisclosurePersistenceSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateDisclosurePersistence);

const choices = /* @__PURE__ */ v.choices(['continuous', 'initial', 'flexible']);

export function checkDisclosurePersistence(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
