import * as v from '../../support/validation.js';

export function isForecastableMetric(value: unknown): boolean {
  return v.confirm(checkForecastableMetric(value), checkForecastableMetric, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateForecastableMetric(value: unknown): v.Issue[] {
  return v.issues(checkForecastableMetric(value), checkForecastableMetric, value);
}

export const ForecastableMetricSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateForecastableMetric);

const choices = /* @__PURE__ */ v.choices([
  'audience_size', 'reach', 'frequency', 'impressions', 'clicks', 'spend', 'views',
  'completed_views', 'grps', 'engagements', 'follows', 'saves', 'profile_visits',
  'measured_impressions', 'downloads', 'plays', 'coverage_rate',
]);

export function checkForecastableMetric(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
