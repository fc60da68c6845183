import * as v from '../../support/validation.js';

export function isReachUnit(value: unknown): boolean {
  return v.confirm(checkReachUnit(value), checkReachUnit, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateReachUnit(value: unknown): v.Issue[] {
  return v.issues(checkReachUnit(value), checkReachUnit, value);
}

export const ReachUnitSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateReachUnit);

const choices = /* @__PURE__ */ v.choices([
  'individuals', 'households', 'devices', 'accounts', 'cookies', 'custom',
]);

export function checkReachUnit(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
