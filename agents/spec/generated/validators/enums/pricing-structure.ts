import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices(['fixed', 'auction', 'contingent']);

export function checkPricingStructure(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
