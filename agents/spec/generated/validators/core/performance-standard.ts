import * as v from '../../support/validation.js';
import { checkPerformanceStandardMetric } from '../enums/performance-standard-metric.js';
import { checkViewabilityStandard } from '../enums/viewability-standard.js';
import { checkBrandRef } from './brand-ref.js';

export function checkPerformanceStandard(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'metric': required++; valid = checkPerformanceStandardMetric(item, at); break;
      case 'threshold': required++; valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)) &&
        v.maximum(item, 1, at); break;
      case 'vendor': required++; valid = checkBrandRef(item, at); break;
      case 'standard': valid = checkViewabilityStandard(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 3 || v.missing(report, value, ['metric', 'threshold', 'vendor']);
}
