import * as v from '../../support/validation.js';
import { checkAvailabilityStatus } from '../enums/availability-status.js';
import { checkViewabilityStandard } from '../enums/viewability-standard.js';
import { checkBrandKey } from './brand-key.js';
import { checkCanonicalForecastVendorMetricValue } from './canonical-forecast-vendor-metric-value.js';
import { checkForecastPointDimensions } from './forecast-point-dimensions.js';
import { checkForecastRange } from './forecast-range.js';

export function checkCanonicalForecastPoint(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'metrics': required++; valid = matchMetrics(item, at); break;
      case 'label': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 128, at); break;
      case 'budget': valid = v.number(item, at) && (item >= 0 || v.minimum(item, 0, at)); break;
      case 'product_id': valid = typeof item === 'string' || v.string(item, at); break;
      case 'dimensions': valid = checkForecastPointDimensions(item, at); break;
      case 'availability_status': valid = checkAvailabilityStatus(item, at); break;
      case 'viewability': valid = matchViewability(item, at); break;
      case 'vendor_metric_values': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkCanonicalForecastVendorMetricValue, at); break;
      default: valid = v.unexpected(at, [
        'label', 'budget', 'product_id', 'dimensions', 'availability_status', 'metrics',
        'viewability', 'vendor_metric_values',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['metrics']);
}

function matchMetrics(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    const valid = checkForecastRange(item, at);
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchViewability(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'vendor': valid = checkBrandKey(item, at); break;
      case 'measurable_impressions': valid = checkForecastRange(item, at); break;
      case 'viewable_impressions': valid = checkForecastRange(item, at); break;
      case 'viewable_rate': valid = checkForecastRange(item, at); break;
      case 'viewed_seconds': valid = checkForecastRange(item, at); break;
      case 'standard': valid = checkViewabilityStandard(item, at); break;
      default: valid = v.unexpected(at, [
        'vendor', 'measurable_impressions', 'viewable_impressions', 'viewable_rate',
        'viewed_seconds', 'standard',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}
