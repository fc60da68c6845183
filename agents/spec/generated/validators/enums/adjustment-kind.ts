import * as v from '../../support/validation.js';

export function isAdjustmentKind(value: unknown): boolean {
  return v.confirm(checkAdjustmentKind(value), checkAdjustmentKind, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateAdjustmentKind(value: unknown): v.Issue[] {
  return v.issues(checkAdjustmentKind(value), checkAdjustmentKind, value);
}

export const AdjustmentKindSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateAdjustmentKind);

const choices = /* @__PURE__ */ v.choices(['fee', 'discount', 'commission', 'settlement']);

export function checkAdjustmentKind(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
