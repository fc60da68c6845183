import * as v from '../../support/validation.js';

export function isLiftDimension(value: unknown): boolean {
  return v.confirm(checkLiftDimension(value), checkLiftDimension, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateLiftDimension(value: unknown): v.Issue[] {
  return v.issues(checkLiftDimension(value), checkLiftDimension, value);
}

export const LiftDimensionSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateLiftDimension);

const choices = /* @__PURE__ */ v.choices([
  'awareness', 'consideration', 'favorability', 'purchase_intent', 'ad_recall',
]);

export function checkLiftDimension(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
