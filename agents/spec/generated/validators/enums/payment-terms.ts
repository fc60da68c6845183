import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'net_15', 'net_30', 'net_45', 'net_60', 'net_90', 'prepay',
]);

export function checkPaymentTerms(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
