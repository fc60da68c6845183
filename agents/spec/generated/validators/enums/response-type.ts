import * as v from '../../support/validation.js';

export function isResponseType(value: unknown): boolean {
  return v.confirm(checkResponseType(value), checkResponseType, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateResponseType(value: unknown): v.Issue[] {
  return v.issues(checkResponseType(value), checkResponseType, value);
}

export const ResponseTypeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateResponseType);

const choices = /* @__PURE__ */ v.choices(['activation', 'catalog_items', 'creative', 'deal']);

export function checkResponseType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
