import * as v from '../../support/validation.js';

export function isGeoLevel(value: unknown): boolean {
  return v.confirm(checkGeoLevel(value), checkGeoLevel, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateGeoLevel(value: unknown): v.Issue[] {
  return v.issues(checkGeoLevel(value), checkGeoLevel, value);
}

export const GeoLevelSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateGeoLevel);

const choices = /* @__PURE__ */ v.choices(['country', 'region', 'metro', 'postal_area']);

export function checkGeoLevel(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
