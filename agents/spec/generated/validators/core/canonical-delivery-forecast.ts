import * as v from '../../support/validation.js';
import { checkDemographicSystem } from '../enums/demographic-system.js';
import { checkForecastMethod } from '../enums/forecast-method.js';
import { checkForecastRangeUnit } from '../enums/forecast-range-unit.js';
import { checkReachUnit } from '../enums/reach-unit.js';
import { checkCanonicalForecastPoint } from './canonical-forecast-point.js';
import { checkExt } from './ext.js';

const pattern = /^[A-Z]{3}$/u;
const pattern2 = /^[a-z0-9_]+$/u;

export function checkCanonicalDeliveryForecast(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'points': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkCanonicalForecastPoint, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'method': required++; valid = checkForecastMethod(item, at); break;
      case 'currency': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      case 'forecast_range_unit': valid = checkForecastRangeUnit(item, at); break;
      case 'demographic_system': valid = checkDemographicSystem(item, at); break;
      case 'demographic': valid = typeof item === 'string' || v.string(item, at); break;
      case 'measurement_source': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 64, at) &&
        v.pattern(item, pattern2, at); break;
      case 'reach_unit': valid = checkReachUnit(item, at); break;
      case 'generated_at': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'valid_until': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      default: valid = v.unexpected(at, [
        'points', 'forecast_range_unit', 'method', 'currency', 'demographic_system', 'demographic',
        'measurement_source', 'reach_unit', 'generated_at', 'valid_until', 'ext',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 3 || v.missing(report, value, ['points', 'method', 'currency']);
}
