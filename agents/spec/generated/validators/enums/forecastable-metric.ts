import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'audience_size', 'reach', 'frequency', 'impressions', 'clicks', 'spend', 'views',
  'completed_views', 'grps', 'engagements', 'follows', 'saves', 'profile_visits',
  'measured_impressions', 'downloads', 'plays', 'coverage_rate',
]);

export function checkForecastableMetric(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
