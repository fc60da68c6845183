import * as v from '../../support/validation.js';

export function isPaymentTerms(value: unknown): boolean {
  return v.confirm(checkPaymentTerms(value), checkPaymentTerms, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validatePaymentTerms(value: unknown): v.Issue[] {
  return v.issues(checkPaymentTerms(value), checkPaymentTerms, value);
}

export const PaymentTermsSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validatePaymentTerms);

const choices = /* @__PURE__ */ v.choices([
  'net_15', 'net_30', 'net_45', 'net_60', 'net_90', 'prepay',
]);

export function checkPaymentTerms(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
