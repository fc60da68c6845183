import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'spend', 'availability', 'reach_freq', 'weekly', 'daily', 'clicks', 'conversions', 'package',
]);

export function checkForecastRangeUnit(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
