import * as v from '../../support/validation.js';

export function checkDemographicAgeRange(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasMin = false;
  let hasMax = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'include_unknown': required++; valid = typeof item === 'boolean' ||
        v.boolean(item, at); break;
      case 'min': hasMin = true; valid = v.integer(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)) &&
        v.maximum(item, 150, at); break;
      case 'max': hasMax = true; valid = v.integer(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)) &&
        v.maximum(item, 150, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 1 && !v.missing(report, value, ['include_unknown']) && !report) return false;
  return hasMin ||
    hasMax ||
    v.unmatched(report, 'anyOf', value, [
      matchDemographicAgeRangeWithMin, matchDemographicAgeRangeWithMax,
    ]);
}

function matchDemographicAgeRangeWithMin(value: v.Fields, report?: v.Report): boolean {
  return value['min'] !== undefined || v.missing(report, value, ['min']);
}

function matchDemographicAgeRangeWithMax(value: v.Fields, report?: v.Report): boolean {
  return value['max'] !== undefined || v.missing(report, value, ['max']);
}
