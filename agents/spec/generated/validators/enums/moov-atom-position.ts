import * as v from '../../support/validation.js';

export function isMoovAtomPosition(value: unknown): boolean {
  return v.confirm(checkMoovAtomPosition(value), checkMoovAtomPosition, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateMoovAtomPosition(value: unknown): v.Issue[] {
  return v.issues(checkMoovAtomPosition(value), checkMoovAtomPosition, value);
}

export const MoovAtomPositionSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateMoovAtomPosition);

const choices = /* @__PURE__ */ v.choices(['start', 'end']);

export function checkMoovAtomPosition(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
