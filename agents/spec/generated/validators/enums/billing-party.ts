import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices(['operator', 'agent', 'advertiser']);

export function checkBillingParty(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
