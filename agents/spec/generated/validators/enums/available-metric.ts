import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'impressions', 'spend', 'clicks', 'ctr', 'views', 'completed_views', 'completion_rate',
  'conversions', 'conversion_value', 'commissionable_value', 'roas', 'cost_per_acquisition',
  'new_to_brand_rate', 'leads', 'reach', 'frequency', 'grps', 'engagements', 'engagement_rate',
  'follows', 'saves', 'profile_visits', 'viewability', 'quartile_data', 'dooh_metrics',
  'cost_per_click', 'cost_per_completed_view', 'cpm', 'downloads', 'units_sold',
  'new_to_brand_units', 'plays', 'incremental_sales_lift', 'brand_lift', 'foot_traffic',
  'conversion_lift', 'brand_search_lift',
]);

export function checkAvailableMetric(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
