import * as v from '../../support/validation.js';
import { checkBrandKey } from './brand-key.js';
import { checkForecastRange } from './forecast-range.js';
import { checkVendorMetricId } from './vendor-metric-id.js';

export function checkCanonicalForecastVendorMetricValue(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'vendor': required++; valid = checkBrandKey(item, at); break;
      case 'metric_id': required++; valid = checkVendorMetricId(item, at); break;
      case 'value': required++; valid = checkForecastRange(item, at); break;
      case 'unit': valid = typeof item === 'string' || v.string(item, at); break;
      case 'measurable_impressions': valid = checkForecastRange(item, at); break;
      case 'breakdown': valid = v.object(item, at) && v.jsonFields(item); break;
      default: valid = v.unexpected(at, [
        'vendor', 'metric_id', 'value', 'unit', 'measurable_impressions', 'breakdown',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 3 || v.missing(report, value, ['vendor', 'metric_id', 'value']);
}
