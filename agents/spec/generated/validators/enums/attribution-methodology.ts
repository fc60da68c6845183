import * as v from '../../support/validation.js';

export function isAttributionMethodology(value: unknown): boolean {
  return v.confirm(checkAttributionMethodology(value), checkAttributionMethodology, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateAttributionMethodology(value: unknown): v.Issue[] {
  return v.issues(checkAttributionMethodology(value), checkAttributionMethodology, value);
}

export const AttributionMethodologySchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateAttributionMethodology);

const choices = /* @__PURE__ */ v.choices([
  'deterministic_purchase', 'probabilistic', 'panel_based', 'modeled',
]);

export function checkAttributionMethodology(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
