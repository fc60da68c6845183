import * as v from '../../support/validation.js';

export function isJavascriptModuleType(value: unknown): boolean {
  return v.confirm(checkJavascriptModuleType(value), checkJavascriptModuleType, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateJavascriptModuleType(value: unknown): v.Issue[] {
  return v.issues(checkJavascriptModuleType(value), checkJavascriptModuleType, value);
}

export const JavascriptModuleTypeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateJavascriptModuleType);

const choices = /* @__PURE__ */ v.choices(['esm', 'commonjs', 'script']);

export function checkJavascriptModuleType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
