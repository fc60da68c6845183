import * as v from '../../support/validation.js';
import { checkLegacyPostalSystem } from '../enums/legacy-postal-system.js';
import { checkPostalSystem } from '../enums/postal-system.js';
import { checkPostalCountrySystem } from './postal-country-system.js';

const pattern = /^[A-Z]{2}$/u;

export function checkPostalArea(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) &&
    ((value['country'] !== undefined && matchPostalArea(value)) ||
      matchPostalAreaWithFusedSystem(value) ||
      v.unmatched(report, 'anyOf', value, [matchPostalArea, matchPostalAreaWithFusedSystem]));
}

function matchPostalArea(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'country': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      case 'system': required++; valid = checkPostalSystem(item, at); break;
      case 'values': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      default: valid = v.unexpected(at, ['country', 'system', 'values']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 3 &&
    !v.missing(report, value, ['country', 'system', 'values']) &&
    !report) return false;
  return checkPostalCountrySystem(value, report);
}

function matchPostalAreaWithFusedSystem(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'system': required++; valid = checkLegacyPostalSystem(item, at); break;
      case 'values': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      default: valid = v.unexpected(at, ['system', 'values']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['system', 'values']);
}
