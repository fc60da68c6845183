import * as v from '../../support/validation.js';

export function isAuthScheme(value: unknown): boolean {
  return v.confirm(checkAuthScheme(value), checkAuthScheme, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateAuthScheme(value: unknown): v.Issue[] {
  return v.issues(checkAuthScheme(value), checkAuthScheme, value);
}

export const AuthSchemeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateAuthScheme);

const choices = /* @__PURE__ */ v.choices(['Bearer', 'HMAC-SHA256']);

export function checkAuthScheme(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
