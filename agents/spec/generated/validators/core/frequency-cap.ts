import * as v from '../../support/validation.js';
import { checkReachUnit } from '../enums/reach-unit.js';
import { checkDuration } from './duration.js';

export function checkFrequencyCap(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let hasMaxImpressions = false;
  let hasPer = false;
  let hasWindow = false;
  let hasSuppress = false;
  let hasSuppressMinutes = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'suppress': hasSuppress = true; valid = checkDuration(item, at); break;
      case 'suppress_minutes': hasSuppressMinutes = true; valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'max_impressions': hasMaxImpressions = true; valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'per': hasPer = true; valid = checkReachUnit(item, at); break;
      case 'window': hasWindow = true; valid = checkDuration(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (hasMaxImpressions &&
    !(hasPer && hasWindow) &&
    !v.missing(report, value, ['per', 'window'], 'max_impressions') &&
    !report) return false;
  if (hasPer &&
    !hasMaxImpressions &&
    !v.missing(report, value, ['max_impressions'], 'per') &&
    !report) return false;
  if (hasWindow &&
    !hasMaxImpressions &&
    !v.missing(report, value, ['max_impressions'], 'window') &&
    !report) return false;
  return hasSuppress ||
    hasSuppressMinutes ||
    hasMaxImpressions ||
    v.unmatched(report, 'anyOf', value, [
      matchFrequencyCapWithSuppress, matchFrequencyCapWithSuppressMinutes,
      matchFrequencyCapWithMaxImpressions,
    ]);
}

function matchFrequencyCapWithSuppress(value: v.Fields, report?: v.Report): boolean {
  return value['suppress'] !== undefined || v.missing(report, value, ['suppress']);
}

function matchFrequencyCapWithSuppressMinutes(value: v.Fields, report?: v.Report): boolean {
  return value['suppress_minutes'] !== undefined || v.missing(report, value, ['suppress_minutes']);
}

function matchFrequencyCapWithMaxImpressions(value: v.Fields, report?: v.Report): boolean {
  return value['max_impressions'] !== undefined || v.missing(report, value, ['max_impressions']);
}
