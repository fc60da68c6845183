import * as v from '../../support/validation.js';

export function isBrowserFamily(value: unknown): boolean {
  return v.confirm(checkBrowserFamily(value), checkBrowserFamily, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateBrowserFamily(value: unknown): v.Issue[] {
  return v.issues(checkBrowserFamily(value), checkBrowserFamily, value);
}

export const BrowserFamilySchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateBrowserFamily);

const choices = /* @__PURE__ */ v.choices([
  'chrome', 'safari', 'firefox', 'edge', 'opera', 'samsung_internet', 'android_webview', 'other',
  'unknown',
]);

export function checkBrowserFamily(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
