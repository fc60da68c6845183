import * as v from '../../support/validation.js';

export function checkForecastDimensionTime(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'kind': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'time', at); break;
      case 'start_time': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'end_time': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      default: valid = v.unexpected(at, ['kind', 'start_time', 'end_time']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 3 || v.missing(report, value, ['kind', 'start_time', 'end_time']);
}
