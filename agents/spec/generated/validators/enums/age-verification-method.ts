import * as v from '../../support/validation.js';

export function isAgeVerificationMethod(value: unknown): boolean {
  return v.confirm(checkAgeVerificationMethod(value), checkAgeVerificationMethod, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateAgeVerificationMethod(value: unknown): v.Issue[] {
  return v.issues(checkAgeVerificationMethod(value), checkAgeVerificationMethod, value);
}

export const AgeVerificationMethodSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateAgeVerificationMethod);

const choices = /* @__PURE__ */ v.choices([
  'facial_age_estimation', 'id_document', 'digital_id', 'credit_card', 'world_id',
]);

export function checkAgeVerificationMethod(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
