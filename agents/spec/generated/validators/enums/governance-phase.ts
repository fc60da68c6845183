import * as v from '../../support/validation.js';

export function isGovernancePhase(value: unknown): boolean {
  return v.confirm(checkGovernancePhase(value), checkGovernancePhase, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateGovernancePhase(value: unknown): v.Issue[] {
  return v.issues(checkGovernancePhase(value), checkGovernancePhase, value);
}

export const GovernancePhaseSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateGovernancePhase);

const choices = /* @__PURE__ */ v.choices(['purchase', 'modification', 'delivery']);

export function checkGovernancePhase(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
