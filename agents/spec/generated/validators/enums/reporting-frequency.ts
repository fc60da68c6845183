import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'hourly', 'daily', 'weekly', 'monthly', 'quarterly', 'post_campaign',
]);

export function checkReportingFrequency(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
