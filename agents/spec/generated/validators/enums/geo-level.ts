import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices(['country', 'region', 'metro', 'postal_area']);

export function checkGeoLevel(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
