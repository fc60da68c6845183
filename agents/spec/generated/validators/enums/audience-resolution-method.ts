import * as v from '../../support/validation.js';

export function isAudienceResolutionMethod(value: unknown): boolean {
  return v.confirm(checkAudienceResolutionMethod(value), checkAudienceResolutionMethod, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateAudienceResolutionMethod(value: unknown): v.Issue[] {
  return v.issues(checkAudienceResolutionMethod(value), checkAudienceResolutionMethod, value);
}

export const AudienceResolutionMethodSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateAudienceResolutionMethod);

const choices = /* @__PURE__ */ v.choices([
  'deterministic_id', 'probabilistic_device', 'browser', 'geographic', 'content_signal', 'mixed',
]);

export function checkAudienceResolutionMethod(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
