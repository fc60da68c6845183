import * as v from '../../support/validation.js';

export function isPerformanceStandardMetric(value: unknown): boolean {
  return v.confirm(checkPerformanceStandardMetric(value), checkPerformanceStandardMetric, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validatePerformanceStandardMetric(value: unknown): v.Issue[] {
  return v.issues(checkPerformanceStandardMetric(value), checkPerformanceStandardMetric, value);
}

export const PerformanceStandardMetricSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validatePerformanceStandardMetric);

const choices = /* @__PURE__ */ v.choices([
  'viewability', 'ivt', 'completion_rate', 'brand_safety', 'attention_score',
]);

export function checkPerformanceStandardMetric(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
