import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'buyer_attribution', 'third_party_measurement', 'platform_analytics', 'verification_partner',
]);

export function checkFeedbackSource(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
