import * as v from '../../support/validation.js';

export function isAudienceSubjectType(value: unknown): boolean {
  return v.confirm(checkAudienceSubjectType(value), checkAudienceSubjectType, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateAudienceSubjectType(value: unknown): v.Issue[] {
  return v.issues(checkAudienceSubjectType(value), checkAudienceSubjectType, value);
}

export const AudienceSubjectTypeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateAudienceSubjectType);

const choices = /* @__PURE__ */ v.choices([
  'individual', 'household', 'business', 'contextual', 'none',
]);

export function checkAudienceSubjectType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
