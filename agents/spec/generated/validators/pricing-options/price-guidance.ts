import * as v from '../../support/validation.js';

export function checkPriceGuidance(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'p25': valid = v.number(item, at) && (item >= 0 || v.minimum(item, 0, at)); break;
      case 'p50': valid = v.number(item, at) && (item >= 0 || v.minimum(item, 0, at)); break;
      case 'p75': valid = v.number(item, at) && (item >= 0 || v.minimum(item, 0, at)); break;
      case 'p90': valid = v.number(item, at) && (item >= 0 || v.minimum(item, 0, at)); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}
