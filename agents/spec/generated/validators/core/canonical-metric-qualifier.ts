import * as v from '../../support/validation.js';
import { checkAttributionMethodology } from '../enums/attribution-methodology.js';
import { checkCompletionSource } from '../enums/completion-source.js';
import { checkLiftDimension } from '../enums/lift-dimension.js';
import { checkViewabilityStandard } from '../enums/viewability-standard.js';
import { checkDuration } from './duration.js';

export function checkCanonicalMetricQualifier(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'viewability_standard': valid = checkViewabilityStandard(item, at); break;
      case 'completion_source': valid = checkCompletionSource(item, at); break;
      case 'attribution_methodology': valid = checkAttributionMethodology(item, at); break;
      case 'attribution_window': valid = checkDuration(item, at); break;
      case 'lift_dimension': valid = checkLiftDimension(item, at); break;
      default: valid = v.unexpected(at, [
        'viewability_standard', 'completion_source', 'attribution_methodology',
        'attribution_window', 'lift_dimension',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}
