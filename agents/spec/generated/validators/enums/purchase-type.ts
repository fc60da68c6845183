import * as v from '../../support/validation.js';

export function isPurchaseType(value: unknown): boolean {
  return v.confirm(checkPurchaseType(value), checkPurchaseType, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validatePurchaseType(value: unknown): v.Issue[] {
  return v.issues(checkPurchaseType(value), checkPurchaseType, value);
}

export const PurchaseTypeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validatePurchaseType);

const choices = /* @__PURE__ */ v.choices([
  'media_buy', 'rights_license', 'signal_activation', 'creative_services',
]);

export function checkPurchaseType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
