import * as v from '../../support/validation.js';

export function isAgeDeterminationBasis(value: unknown): boolean {
  return v.confirm(checkAgeDeterminationBasis(value), checkAgeDeterminationBasis, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateAgeDeterminationBasis(value: unknown): v.Issue[] {
  return v.issues(checkAgeDeterminationBasis(value), checkAgeDeterminationBasis, value);
}

export const AgeDeterminationBasisSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateAgeDeterminationBasis);

const choices = /* @__PURE__ */ v.choices(['verified', 'declared', 'inferred']);

export function checkAgeDeterminationBasis(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
