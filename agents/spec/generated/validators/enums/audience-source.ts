import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'synced', 'platform', 'third_party', 'lookalike', 'retargeting', 'unknown',
]);

export function checkAudienceSource(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
