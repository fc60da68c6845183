import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices(['esm', 'commonjs', 'script']);

export function checkJavascriptModuleType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
