import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'desktop', 'mobile', 'tablet', 'ctv', 'dooh', 'unknown',
]);

export function checkDeviceType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
