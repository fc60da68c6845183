import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices(['seconds', 'minutes', 'hours', 'days', 'campaign']);

export function checkDuration(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'interval': required++; valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'unit': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      default: valid = v.unexpected(at, ['interval', 'unit']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['interval', 'unit']);
}
