import * as v from '../../support/validation.js';

export function isHttpMethod(value: unknown): boolean {
  return v.confirm(checkHttpMethod(value), checkHttpMethod, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateHttpMethod(value: unknown): v.Issue[] {
  return v.issues(checkHttpMethod(value), checkHttpMethod, value);
}

export const HttpMethodSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateHttpMethod);

const choices = /* @__PURE__ */ v.choices(['GET', 'POST']);

export function checkHttpMethod(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
