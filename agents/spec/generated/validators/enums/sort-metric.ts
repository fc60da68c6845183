import * as v from '../../support/validation.js';

export function isSortMetric(value: unknown): boolean {
  return v.confirm(checkSortMetric(value), checkSortMetric, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateSortMetric(value: unknown): v.Issue[] {
  return v.issues(checkSortMetric(value), checkSortMetric, value);
}

export const SortMetricSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateSortMetric);

const choices = /* @__PURE__ */ v.choices([
  'impressions', 'spend', 'clicks', 'ctr', 'views', 'completed_views', 'completion_rate',
  'conversions', 'conversion_value', 'roas', 'cost_per_acquisition', 'new_to_brand_rate', 'leads',
  'grps', 'reach', 'frequency', 'engagements', 'follows', 'saves', 'profile_visits',
  'engagement_rate', 'cost_per_click',
]);

export function checkSortMetric(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
