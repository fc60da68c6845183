import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices(['1.0', '1.1']);

export function checkDaastVersion(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
