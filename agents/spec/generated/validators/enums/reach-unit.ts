import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'individuals', 'households', 'devices', 'accounts', 'cookies', 'custom',
]);

export function checkReachUnit(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
