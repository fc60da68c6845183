import * as v from '../../support/validation.js';

export function isIndicatorType(value: unknown): boolean {
  return v.confirm(checkIndicatorType(value), checkIndicatorType, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateIndicatorType(value: unknown): v.Issue[] {
  return v.issues(checkIndicatorType(value), checkIndicatorType, value);
}

export const IndicatorTypeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateIndicatorType);

const choices = /* @__PURE__ */ v.choices([
  'creative_fatigue', 'creative_quality_opportunity', 'creative_diversity_low',
  'audience_saturation', 'inventory_shortfall_forecast', 'pacing_risk', 'budget_constrained',
]);

export function checkIndicatorType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
