import * as v from '../../support/validation.js';

export function isDemographicSystem(value: unknown): boolean {
  return v.confirm(checkDemographicSystem(value), checkDemographicSystem, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateDemographicSystem(value: unknown): v.Issue[] {
  return v.issues(checkDemographicSystem(value), checkDemographicSystem, value);
}

export const DemographicSystemSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateDemographicSystem);

const choices = /* @__PURE__ */ v.choices([
  'nielsen', 'barb', 'agf', 'oztam', 'mediametrie', 'custom',
]);

export function checkDemographicSystem(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
