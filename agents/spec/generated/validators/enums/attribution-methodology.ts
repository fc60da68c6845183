import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'deterministic_purchase', 'probabilistic', 'panel_based', 'modeled',
]);

export function checkAttributionMethodology(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
