import * as v from '../../support/validation.js';

export function isDeviceType(value: unknown): boolean {
  return v.confirm(checkDeviceType(value), checkDeviceType, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateDeviceType(value: unknown): v.Issue[] {
  return v.issues(checkDeviceType(value), checkDeviceType, value);
}

export const DeviceTypeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateDeviceType);

const choices = /* @__PURE__ */ v.choices([
  'desktop', 'mobile', 'tablet', 'ctv', 'dooh', 'unknown',
]);

export function checkDeviceType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
