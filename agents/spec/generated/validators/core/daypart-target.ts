import * as v from '../../support/validation.js';
import { checkDayOfWeek } from '../enums/day-of-week.js';

export function checkDaypartTarget(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'days': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkDayOfWeek, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'start_hour': required++; valid = v.integer(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)) &&
        v.maximum(item, 23, at); break;
      case 'end_hour': required++; valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)) &&
        v.maximum(item, 24, at); break;
      case 'label': valid = typeof item === 'string' || v.string(item, at); break;
      default: valid = v.unexpected(at, ['days', 'start_hour', 'end_hour', 'label']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 3 || v.missing(report, value, ['days', 'start_hour', 'end_hour']);
}
