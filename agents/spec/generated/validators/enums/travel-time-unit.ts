import * as v from '../../support/validation.js';

export function isTravelTimeUnit(value: unknown): boolean {
  return v.confirm(checkTravelTimeUnit(value), checkTravelTimeUnit, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateTravelTimeUnit(value: unknown): v.Issue[] {
  return v.issues(checkTravelTimeUnit(value), checkTravelTimeUnit, value);
}

export const TravelTimeUnitSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateTravelTimeUnit);

const choices = /* @__PURE__ */ v.choices(['min', 'hr']);

export function checkTravelTimeUnit(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
