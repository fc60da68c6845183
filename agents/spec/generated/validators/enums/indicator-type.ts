import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'creative_fatigue', 'creative_quality_opportunity', 'creative_diversity_low',
  'audience_saturation', 'inventory_shortfall_forecast', 'pacing_risk', 'budget_constrained',
]);

export function checkIndicatorType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
