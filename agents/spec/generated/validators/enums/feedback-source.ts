import * as v from '../../support/validation.js';

export function isFeedbackSource(value: unknown): boolean {
  return v.confirm(checkFeedbackSource(value), checkFeedbackSource, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateFeedbackSource(value: unknown): v.Issue[] {
  return v.issues(checkFeedbackSource(value), checkFeedbackSource, value);
}

export const FeedbackSourceSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateFeedbackSource);

const choices = /* @__PURE__ */ v.choices([
  'buyer_attribution', 'third_party_measurement', 'platform_analytics', 'verification_partner',
]);

export function checkFeedbackSource(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
