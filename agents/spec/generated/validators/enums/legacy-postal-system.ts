import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'us_zip', 'us_zip_plus_four', 'gb_outward', 'gb_full', 'ca_fsa', 'ca_full', 'de_plz',
  'fr_code_postal', 'au_postcode', 'ch_plz', 'at_plz',
]);

export function checkLegacyPostalSystem(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
