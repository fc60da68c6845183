import * as v from '../../support/validation.js';

export function isLegacyPostalSystem(value: unknown): boolean {
  return v.confirm(checkLegacyPostalSystem(value), checkLegacyPostalSystem, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateLegacyPostalSystem(value: unknown): v.Issue[] {
  return v.issues(checkLegacyPostalSystem(value), checkLegacyPostalSystem, value);
}

export const LegacyPostalSystemSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateLegacyPostalSystem);

const choices = /* @__PURE__ */ v.choices([
  'us_zip', 'us_zip_plus_four', 'gb_outward', 'gb_full', 'ca_fsa', 'ca_full', 'de_plz',
  'fr_code_postal', 'au_postcode', 'ch_plz', 'at_plz',
]);

export function checkLegacyPostalSystem(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
