import * as v from '../../support/validation.js';

const pattern = /^[A-Z]{2}-[A-Z0-9]{1,3}$/u;
const pattern2 = /^[A-Z]{2}$/u;

export function checkGeoRegionRequirement(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'countries': required++; valid = matchCountries(item, at); break;
      default: valid = v.unexpected(at, ['countries']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['countries']);
}

function matchCountries(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    const valid = matchCountriesAdditionalProperties(item, at);
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (!v.propertyNames(value, matchCountriesPropertyNames, report) && !report) return false;
  return v.minProperties(value, 1, report);
}

function matchCountriesAdditionalProperties(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  if (!v.jsonFields(value) && !report) return false;
  return (v.constant(value['all_values'], true) &&
      matchCountriesAdditionalPropertiesWithAllValues(value)) ||
    (value['values'] !== undefined && matchCountriesAdditionalPropertiesWithValues(value)) ||
    v.unmatched(report, 'anyOf', value, [
      matchCountriesAdditionalPropertiesWithAllValues, matchCountriesAdditionalPropertiesWithValues,
    ]);
}

function matchCountriesAdditionalPropertiesWithAllValues(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'all_values': required++; valid = (typeof item === 'boolean' || v.boolean(item, at)) &&
        v.constant(item, true, at); break;
      default: valid = v.unexpected(at, ['all_values']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['all_values']);
}

function matchCountriesAdditionalPropertiesWithValues(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'values': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchValuesItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      default: valid = v.unexpected(at, ['values']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['values']);
}

function matchValuesItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.pattern(value, pattern, report);
}

function matchCountriesPropertyNames(value: unknown, report?: v.Report): boolean {
  if (!v.json(value) && !report) return false;
  return !v.string(value) || v.pattern(value, pattern2, report);
}
