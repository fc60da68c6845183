import * as v from '../../support/validation.js';

export function isReportingFrequency(value: unknown): boolean {
  return v.confirm(checkReportingFrequency(value), checkReportingFrequency, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateReportingFrequency(value: unknown): v.Issue[] {
  return v.issues(checkReportingFrequency(value), checkReportingFrequency, value);
}

export const ReportingFrequencySchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateReportingFrequency);

const choices = /* @__PURE__ */ v.choices([
  'hourly', 'daily', 'weekly', 'monthly', 'quarterly', 'post_campaign',
]);

export function checkReportingFrequency(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
