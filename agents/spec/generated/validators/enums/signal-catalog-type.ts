import * as v from '../../support/validation.js';

export function isSignalCatalogType(value: unknown): boolean {
  return v.confirm(checkSignalCatalogType(value), checkSignalCatalogType, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateSignalCatalogType(value: unknown): v.Issue[] {
  return v.issues(checkSignalCatalogType(value), checkSignalCatalogType, value);
}

export const SignalCatalogTypeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateSignalCatalogType);

const choices = /* @__PURE__ */ v.choices(['marketplace', 'custom', 'owned']);

export function checkSignalCatalogType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
