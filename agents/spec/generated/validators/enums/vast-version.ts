import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices(['2.0', '3.0', '4.0', '4.1', '4.2', '4.3']);

export function checkVastVersion(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
