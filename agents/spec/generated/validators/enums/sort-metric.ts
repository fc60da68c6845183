import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'impressions', 'spend', 'clicks', 'ctr', 'views', 'completed_views', 'completion_rate',
  'conversions', 'conversion_value', 'roas', 'cost_per_acquisition', 'new_to_brand_rate', 'leads',
  'grps', 'reach', 'frequency', 'engagements', 'follows', 'saves', 'profile_visits',
  'engagement_rate', 'cost_per_click',
]);

export function checkSortMetric(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
