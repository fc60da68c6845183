import * as v from '../../support/validation.js';

export function checkDateRange(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'start': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.date(item, at); break;
      case 'end': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.date(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['start', 'end']);
}
