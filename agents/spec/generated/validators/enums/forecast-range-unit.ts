import * as v from '../../support/validation.js';

export function isForecastRangeUnit(value: unknown): boolean {
  return v.confirm(checkForecastRangeUnit(value), checkForecastRangeUnit, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateForecastRangeUnit(value: unknown): v.Issue[] {
  return v.issues(checkForecastRangeUnit(value), checkForecastRangeUnit, value);
}

export const ForecastRangeUnitSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateForecastRangeUnit);

const choices = /* @__PURE__ */ v.choices([
  'spend', 'availability', 'reach_freq', 'weekly', 'daily', 'clicks', 'conversions', 'package',
]);

export function checkForecastRangeUnit(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
