import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'overall_performance', 'conversion_rate', 'brand_lift', 'click_through_rate', 'completion_rate',
  'viewability', 'brand_safety', 'cost_efficiency',
]);

export function checkMetricType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
