import * as v from '../../support/validation.js';

export function isCreativeStatus(value: unknown): boolean {
  return v.confirm(checkCreativeStatus(value), checkCreativeStatus, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateCreativeStatus(value: unknown): v.Issue[] {
  return v.issues(checkCreativeStatus(value), checkCreativeStatus, value);
}

export const CreativeStatusSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateCreativeStatus);

const choices = /* @__PURE__ */ v.choices([
  'processing', 'pending_review', 'approved', 'suspended', 'rejected', 'archived',
]);

export function checkCreativeStatus(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
