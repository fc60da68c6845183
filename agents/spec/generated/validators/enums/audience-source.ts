import * as v from '../../support/validation.js';

export function isAudienceSource(value: unknown): boolean {
  return v.confirm(checkAudienceSource(value), checkAudienceSource, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateAudienceSource(value: unknown): v.Issue[] {
  return v.issues(checkAudienceSource(value), checkAudienceSource, value);
}

export const AudienceSourceSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateAudienceSource);

const choices = /* @__PURE__ */ v.choices([
  'synced', 'platform', 'third_party', 'lookalike', 'retargeting', 'unknown',
]);

export function checkAudienceSource(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
