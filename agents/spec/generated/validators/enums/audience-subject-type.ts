import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'individual', 'household', 'business', 'contextual', 'none',
]);

export function checkAudienceSubjectType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
