import * as v from '../../support/validation.js';

export function checkContext(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    const valid = v.json(item);
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}
