import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices(['even', 'asap', 'front_loaded']);

export function checkPacing(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
