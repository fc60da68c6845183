import * as v from '../../support/validation.js';

export function isProposalStatus(value: unknown): boolean {
  return v.confirm(checkProposalStatus(value), checkProposalStatus, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateProposalStatus(value: unknown): v.Issue[] {
  return v.issues(checkProposalStatus(value), checkProposalStatus, value);
}

export const ProposalStatusSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateProposalStatus);

const choices = /* @__PURE__ */ v.choices(['draft', 'committed', 'accepted']);

export function checkProposalStatus(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
