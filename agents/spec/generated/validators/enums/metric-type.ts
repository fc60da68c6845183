import * as v from '../../support/validation.js';

export function isMetricType(value: unknown): boolean {
  return v.confirm(checkMetricType(value), checkMetricType, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateMetricType(value: unknown): v.Issue[] {
  return v.issues(checkMetricType(value), checkMetricType, value);
}

export const MetricTypeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateMetricType);

const choices = /* @__PURE__ */ v.choices([
  'overall_performance', 'conversion_rate', 'brand_lift', 'click_through_rate', 'completion_rate',
  'viewability', 'brand_safety', 'cost_efficiency',
]);

export function checkMetricType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
