import * as v from '../../support/validation.js';

export function isCompletionSource(value: unknown): boolean {
  return v.confirm(checkCompletionSource(value), checkCompletionSource, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateCompletionSource(value: unknown): v.Issue[] {
  return v.issues(checkCompletionSource(value), checkCompletionSource, value);
}

export const CompletionSourceSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateCompletionSource);

const choices = /* @__PURE__ */ v.choices(['seller_attested', 'vendor_attested']);

export function checkCompletionSource(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
