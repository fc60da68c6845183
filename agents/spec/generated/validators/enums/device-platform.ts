import * as v from '../../support/validation.js';

export function isDevicePlatform(value: unknown): boolean {
  return v.confirm(checkDevicePlatform(value), checkDevicePlatform, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateDevicePlatform(value: unknown): v.Issue[] {
  return v.issues(checkDevicePlatform(value), checkDevicePlatform, value);
}

export const DevicePlatformSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateDevicePlatform);

const choices = /* @__PURE__ */ v.choices([
  'ios', 'android', 'windows', 'macos', 'linux', 'chromeos', 'tvos', 'tizen', 'webos', 'fire_os',
  'roku_os', 'unknown',
]);

export function checkDevicePlatform(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
