import * as v from '../../support/validation.js';
import { checkPlacementRef } from './placement-ref.js';

export function checkForecastDimensionPlacement(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'kind': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'placement', at); break;
      case 'placement_ref': required++; valid = checkPlacementRef(item, at); break;
      case 'placement_name': valid = typeof item === 'string' || v.string(item, at); break;
      default: valid = v.unexpected(at, ['kind', 'placement_ref', 'placement_name']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['kind', 'placement_ref']);
}
