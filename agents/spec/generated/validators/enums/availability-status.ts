import * as v from '../../support/validation.js';

export function isAvailabilityStatus(value: unknown): boolean {
  return v.confirm(checkAvailabilityStatus(value), checkAvailabilityStatus, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateAvailabilityStatus(value: unknown): v.Issue[] {
  return v.issues(checkAvailabilityStatus(value), checkAvailabilityStatus, value);
}

export const AvailabilityStatusSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateAvailabilityStatus);

const choices = /* @__PURE__ */ v.choices(['available', 'unavailable']);

export function checkAvailabilityStatus(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
