import * as v from '../../support/validation.js';

export function isMakegoodRemedy(value: unknown): boolean {
  return v.confirm(checkMakegoodRemedy(value), checkMakegoodRemedy, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateMakegoodRemedy(value: unknown): v.Issue[] {
  return v.issues(checkMakegoodRemedy(value), checkMakegoodRemedy, value);
}

export const MakegoodRemedySchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateMakegoodRemedy);

const choices = /* @__PURE__ */ v.choices([
  'additional_delivery', 'credit', 'invoice_adjustment',
]);

export function checkMakegoodRemedy(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
