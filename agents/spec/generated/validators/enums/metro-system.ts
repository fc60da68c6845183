import * as v from '../../support/validation.js';

export function isMetroSystem(value: unknown): boolean {
  return v.confirm(checkMetroSystem(value), checkMetroSystem, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateMetroSystem(value: unknown): v.Issue[] {
  return v.issues(checkMetroSystem(value), checkMetroSystem, value);
}

export const MetroSystemSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateMetroSystem);

const choices = /* @__PURE__ */ v.choices([
  'nielsen_dma', 'uk_itl1', 'uk_itl2', 'eurostat_nuts2', 'custom',
]);

export function checkMetroSystem(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
