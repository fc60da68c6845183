import * as v from '../../support/validation.js';
import { checkGeoPlaceSystem } from './geo-place-system.js';
import { checkGeoPlaceType } from './geo-place-type.js';

const pattern = /^[A-Z]{2}$/u;

export function checkGeoPlaceRequirement(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'systems': required++; valid = matchSystems(item, at); break;
      default: valid = v.unexpected(at, ['systems']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['systems']);
}

function matchSystems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    const valid = checkGeoPlaceRequirementCatalogRequirement(item, at);
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (!v.propertyNames(value, checkGeoPlaceSystem, report) && !report) return false;
  return v.minProperties(value, 1, report);
}

export function checkGeoPlaceRequirementCatalogRequirement(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'countries': required++; valid = matchCountries(item, at); break;
      case 'system_versions': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchSystemVersionsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      default: valid = v.unexpected(at, ['countries', 'system_versions']);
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
    const valid = (Array.isArray(item) || v.array(item, at)) &&
      v.items(item, checkGeoPlaceType, at) &&
      (item.length >= 1 || v.minItems(item, 1, at)) &&
      v.uniqueItems(item, at);
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (!v.propertyNames(value, matchCountriesPropertyNames, report) && !report) return false;
  return v.minProperties(value, 1, report);
}

function matchCountriesPropertyNames(value: unknown, report?: v.Report): boolean {
  if (!v.json(value) && !report) return false;
  return !v.string(value) || v.pattern(value, pattern, report);
}

function matchSystemVersionsItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.minLength(value, 1, report);
}
