import * as v from '../../support/validation.js';

export function checkForecastRange(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let hasMid = false;
  let hasLow = false;
  let hasHigh = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'low': hasLow = true; valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'mid': hasMid = true; valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'high': hasHigh = true; valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return hasMid ||
    (hasLow && hasHigh) ||
    v.unmatched(report, 'anyOf', value, [matchForecastRangeWithMid, matchForecastRangeWithLow]);
}

function matchForecastRangeWithMid(value: v.Fields, report?: v.Report): boolean {
  return value['mid'] !== undefined || v.missing(report, value, ['mid']);
}

function matchForecastRangeWithLow(value: v.Fields, report?: v.Report): boolean {
  return (value['low'] !== undefined && value['high'] !== undefined) ||
    v.missing(report, value, ['low', 'high']);
}
