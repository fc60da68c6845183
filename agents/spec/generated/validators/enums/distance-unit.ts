import * as v from '../../support/validation.js';

export function isDistanceUnit(value: unknown): boolean {
  return v.confirm(checkDistanceUnit(value), checkDistanceUnit, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateDistanceUnit(value: unknown): v.Issue[] {
  return v.issues(checkDistanceUnit(value), checkDistanceUnit, value);
}

export const DistanceUnitSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateDistanceUnit);

const choices = /* @__PURE__ */ v.choices(['km', 'mi', 'm']);

export function checkDistanceUnit(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
