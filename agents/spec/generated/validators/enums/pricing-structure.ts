import * as v from '../../support/validation.js';

export function isPricingStructure(value: unknown): boolean {
  return v.confirm(checkPricingStructure(value), checkPricingStructure, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validatePricingStructure(value: unknown): v.Issue[] {
  return v.issues(checkPricingStructure(value), checkPricingStructure, value);
}

export const PricingStructureSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validatePricingStructure);

const choices = /* @__PURE__ */ v.choices(['fixed', 'auction', 'contingent']);

export function checkPricingStructure(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
