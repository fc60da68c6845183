import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'additional_delivery', 'credit', 'invoice_adjustment',
]);

export function checkMakegoodRemedy(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
