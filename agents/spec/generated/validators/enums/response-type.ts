import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices(['activation', 'catalog_items', 'creative', 'deal']);

export function checkResponseType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
