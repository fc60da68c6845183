import * as v from '../../support/validation.js';
import { checkExt } from './ext.js';
import { checkGeoPlaceSystem } from './geo-place-system.js';
import { checkGeoPlaceType } from './geo-place-type.js';

const pattern = /^[A-Z]{2}$/u;
const choices = /* @__PURE__ */ v.choices(['geonames', 'google_ads', 'microsoft_ads']);
const pattern2 = /^[0-9]+$/u;

export function checkGeoPlaceArea(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasValues = false;
  let hasSystem = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'country': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      case 'system': required++; hasSystem = true; valid = checkGeoPlaceSystem(item, at); break;
      case 'place_type': required++; valid = checkGeoPlaceType(item, at); break;
      case 'values': required++; hasValues = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchValuesItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'system_version': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'value_labels': valid = matchValueLabels(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      default: valid = v.unexpected(at, [
        'country', 'system', 'system_version', 'place_type', 'values', 'value_labels', 'ext',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 4 &&
    !v.missing(report, value, ['country', 'system', 'place_type', 'values']) &&
    !report) return false;
  return !(hasSystem && v.member(value['system'], choices)) ||
    !hasValues ||
    !v.array(value['values']) ||
    v.items(value['values'], matchValuesItems2, report?.known(value, 'values'));
}

function matchValuesItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.minLength(value, 1, report);
}

function matchValueLabels(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    const valid = (typeof item === 'string' || v.string(item, at)) && v.minLength(item, 1, at);
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchValuesItems2(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.pattern(value, pattern2, report);
}
