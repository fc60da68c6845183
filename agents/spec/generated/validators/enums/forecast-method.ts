import * as v from '../../support/validation.js';

export function isForecastMethod(value: unknown): boolean {
  return v.confirm(checkForecastMethod(value), checkForecastMethod, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateForecastMethod(value: unknown): v.Issue[] {
  return v.issues(checkForecastMethod(value), checkForecastMethod, value);
}

export const ForecastMethodSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateForecastMethod);

const choices = /* @__PURE__ */ v.choices(['estimate', 'modeled', 'guaranteed']);

export function checkForecastMethod(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
