import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'deterministic_id', 'probabilistic_device', 'browser', 'geographic', 'content_signal', 'mixed',
]);

export function checkAudienceResolutionMethod(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
