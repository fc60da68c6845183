import * as v from '../../support/validation.js';
import { checkGeoLevel } from '../enums/geo-level.js';
import { checkLegacyPostalSystem } from '../enums/legacy-postal-system.js';
import { checkMetroSystem } from '../enums/metro-system.js';
import { checkPostalCountrySystem } from './postal-country-system.js';

const pattern = /^[A-Z]{2}$/u;
const pattern2 = /^[A-Z]{2}-[A-Z0-9]{1,3}$/u;

export function checkForecastDimensionGeo(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasGeoLevel = false;
  let hasCountry = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'kind': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'geo', at); break;
      case 'geo_level': required++; hasGeoLevel = true; valid = checkGeoLevel(item, at); break;
      case 'geo_code': required++; valid = typeof item === 'string' || v.string(item, at); break;
      case 'system': valid = typeof item === 'string' || v.string(item, at); break;
      case 'country': hasCountry = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      case 'geo_name': valid = typeof item === 'string' || v.string(item, at); break;
      default: valid = v.unexpected(at, [
        'kind', 'geo_level', 'system', 'country', 'geo_code', 'geo_name',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 3 &&
    !v.missing(report, value, ['kind', 'geo_level', 'geo_code']) &&
    !report) return false;
  if (hasGeoLevel &&
    v.constant(value['geo_level'], 'country') &&
    !matchForecastDimensionGeoConsequenceOnGeoCode(value, report) &&
    !report) return false;
  if (hasGeoLevel &&
    v.constant(value['geo_level'], 'region') &&
    !matchForecastDimensionGeoConsequenceOnGeoCode2(value, report) &&
    !report) return false;
  if (hasGeoLevel &&
    v.constant(value['geo_level'], 'metro') &&
    !matchForecastDimensionGeoConsequenceWithSystem(value, report) &&
    !report) return false;
  return !(hasGeoLevel && v.constant(value['geo_level'], 'postal_area')) ||
    (hasCountry && checkPostalCountrySystem(value)) ||
    matchForecastDimensionGeoWithSystem(value) ||
    v.unmatched(report, 'anyOf', value, [
      checkPostalCountrySystem, matchForecastDimensionGeoWithSystem,
    ]);
}

function matchForecastDimensionGeoConsequenceOnGeoCode(value: v.Fields, report?: v.Report): boolean {
  if (value['geo_code'] !== undefined &&
    !(v.string(value['geo_code'], report?.known(value, 'geo_code')) &&
        v.pattern(value['geo_code'], pattern, report?.known(value, 'geo_code'))) &&
    !report) return false;
  if (value['system'] !== undefined && !v.forbidden(report, 'system') && !report) return false;
  return value['country'] === undefined || v.forbidden(report, 'country');
}

function matchForecastDimensionGeoConsequenceOnGeoCode2(value: v.Fields, report?: v.Report): boolean {
  if (value['geo_code'] !== undefined &&
    !(v.string(value['geo_code'], report?.known(value, 'geo_code')) &&
        v.pattern(value['geo_code'], pattern2, report?.known(value, 'geo_code'))) &&
    !report) return false;
  if (value['system'] !== undefined && !v.forbidden(report, 'system') && !report) return false;
  return value['country'] === undefined || v.forbidden(report, 'country');
}

function matchForecastDimensionGeoConsequenceWithSystem(value: v.Fields, report?: v.Report): boolean {
  if (value['system'] === undefined &&
    !v.missing(report, value, ['system']) &&
    !report) return false;
  if (value['system'] !== undefined &&
    !checkMetroSystem(value['system'], report?.known(value, 'system')) &&
    !report) return false;
  return value['country'] === undefined || v.forbidden(report, 'country');
}

function matchForecastDimensionGeoWithSystem(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'system': required++; valid = checkLegacyPostalSystem(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 1 && !v.missing(report, value, ['system']) && !report) return false;
  return value['country'] === undefined || v.forbidden(report, 'country');
}
