import * as v from '../../support/validation.js';
import { checkLegacyPostalSystem } from '../enums/legacy-postal-system.js';

const choices = /* @__PURE__ */ v.choices(['zip', 'zip_plus_four']);
const choices2 = /* @__PURE__ */ v.choices(['outward', 'full']);
const choices3 = /* @__PURE__ */ v.choices(['fsa', 'full']);
const choices4 = /* @__PURE__ */ v.choices(['postal_code', 'custom']);
const pattern = /^[A-Z]{2}$/u;

export function checkPostalAreaSupport(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'US': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchUSItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'GB': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchGBItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'CA': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchCAItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'DE': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchDEItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'CH': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchDEItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'AT': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchDEItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'FR': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchFRItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'AU': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchAUItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'BR': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchBRItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'IN': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchINItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'ZA': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchZAItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'us_zip': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'us_zip_plus_four': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'gb_outward': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'gb_full': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'ca_fsa': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'ca_full': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'de_plz': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'fr_code_postal': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'au_postcode': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'ch_plz': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'at_plz': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      default: valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchPostalAreaSupportAdditionalPropertiesItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return v.propertyNames(value, matchPostalAreaSupportPropertyNames, report);
}

function matchUSItems(value: unknown, report?: v.Report): boolean {
  return v.member(value, choices, report);
}

function matchGBItems(value: unknown, report?: v.Report): boolean {
  return v.member(value, choices2, report);
}

function matchCAItems(value: unknown, report?: v.Report): boolean {
  return v.member(value, choices3, report);
}

function matchDEItems(value: unknown, report?: v.Report): boolean {
  return v.constant(value, 'plz', report);
}

function matchFRItems(value: unknown, report?: v.Report): boolean {
  return v.constant(value, 'code_postal', report);
}

function matchAUItems(value: unknown, report?: v.Report): boolean {
  return v.constant(value, 'postcode', report);
}

function matchBRItems(value: unknown, report?: v.Report): boolean {
  return v.constant(value, 'cep', report);
}

function matchINItems(value: unknown, report?: v.Report): boolean {
  return v.constant(value, 'pin', report);
}

function matchZAItems(value: unknown, report?: v.Report): boolean {
  return v.constant(value, 'postal_code', report);
}

function matchPostalAreaSupportAdditionalPropertiesItems(value: unknown, report?: v.Report): boolean {
  return v.member(value, choices4, report);
}

function matchPostalAreaSupportPropertyNames(value: unknown, report?: v.Report): boolean {
  return matchPostalAreaSupportPropertyNamesOption(value) ||
    checkLegacyPostalSystem(value) ||
    v.unmatched(report, 'anyOf', value, [
      matchPostalAreaSupportPropertyNamesOption, checkLegacyPostalSystem,
    ]);
}

function matchPostalAreaSupportPropertyNamesOption(value: unknown, report?: v.Report): boolean {
  if (!v.json(value) && !report) return false;
  return !v.string(value) || v.pattern(value, pattern, report);
}
