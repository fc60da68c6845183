import * as v from '../../support/validation.js';

export function isBillingParty(value: unknown): boolean {
  return v.confirm(checkBillingParty(value), checkBillingParty, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateBillingParty(value: unknown): v.Issue[] {
  return v.issues(checkBillingParty(value), checkBillingParty, value);
}

export const BillingPartySchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateBillingParty);

const choices = /* @__PURE__ */ v.choices(['operator', 'agent', 'advertiser']);

export function checkBillingParty(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
