import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices(['continuous', 'initial', 'flexible']);

export function checkDisclosurePersistence(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
