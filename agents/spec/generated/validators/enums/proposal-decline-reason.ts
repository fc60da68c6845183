import * as v from '../../support/validation.js';

export function isProposalDeclineReason(value: unknown): boolean {
  return v.confirm(checkProposalDeclineReason(value), checkProposalDeclineReason, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateProposalDeclineReason(value: unknown): v.Issue[] {
  return v.issues(checkProposalDeclineReason(value), checkProposalDeclineReason, value);
}

export const ProposalDeclineReasonSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateProposalDeclineReason);

const choices = /* @__PURE__ */ v.choices([
  'price', 'inventory_fit', 'audience_fit', 'creative_unsupported', 'measurement_unsupported',
  'policy', 'timing', 'budget_changed', 'selected_alternative', 'other',
]);

export function checkProposalDeclineReason(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
