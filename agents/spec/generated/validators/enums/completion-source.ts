import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices(['seller_attested', 'vendor_attested']);

export function checkCompletionSource(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
