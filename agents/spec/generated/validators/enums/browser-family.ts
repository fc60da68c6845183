import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'chrome', 'safari', 'firefox', 'edge', 'opera', 'samsung_internet', 'android_webview', 'other',
  'unknown',
]);

export function checkBrowserFamily(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
