import * as v from '../../support/validation.js';

export function isTransportMode(value: unknown): boolean {
  return v.confirm(checkTransportMode(value), checkTransportMode, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateTransportMode(value: unknown): v.Issue[] {
  return v.issues(checkTransportMode(value), checkTransportMode, value);
}

export const TransportModeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateTransportMode);

const choices = /* @__PURE__ */ v.choices(['walking', 'cycling', 'driving', 'public_transport']);

export function checkTransportMode(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
