import * as v from '../../support/validation.js';
import { checkPostalAreaSupport } from './postal-area-support.js';

export function checkPositivePostalAreaSupport(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'us_zip': valid = v.constant(item, true, at); break;
      case 'us_zip_plus_four': valid = v.constant(item, true, at); break;
      case 'gb_outward': valid = v.constant(item, true, at); break;
      case 'gb_full': valid = v.constant(item, true, at); break;
      case 'ca_fsa': valid = v.constant(item, true, at); break;
      case 'ca_full': valid = v.constant(item, true, at); break;
      case 'de_plz': valid = v.constant(item, true, at); break;
      case 'fr_code_postal': valid = v.constant(item, true, at); break;
      case 'au_postcode': valid = v.constant(item, true, at); break;
      case 'ch_plz': valid = v.constant(item, true, at); break;
      case 'at_plz': valid = v.constant(item, true, at); break;
      default: continue;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (!checkPostalAreaSupport(value, report) && !report) return false;
  return v.minProperties(value, 1, report);
}
