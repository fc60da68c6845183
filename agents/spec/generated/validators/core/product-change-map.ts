import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices(['include', 'omit']);

export function checkProductChangeMap(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    const valid = v.member(item, choices, at);
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (!v.propertyNames(value, matchProductChangeMapPropertyNames, report) && !report) return false;
  return v.minProperties(value, 1, report);
}

function matchProductChangeMapPropertyNames(value: unknown, report?: v.Report): boolean {
  if (!v.json(value) && !report) return false;
  return !v.string(value) || v.minLength(value, 1, report);
}
