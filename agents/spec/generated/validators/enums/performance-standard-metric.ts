import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'viewability', 'ivt', 'completion_rate', 'brand_safety', 'attention_score',
]);

export function checkPerformanceStandardMetric(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
