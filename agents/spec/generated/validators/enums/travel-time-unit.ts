import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices(['min', 'hr']);

export function checkTravelTimeUnit(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
