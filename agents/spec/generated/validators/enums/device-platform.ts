import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'ios', 'android', 'windows', 'macos', 'linux', 'chromeos', 'tvos', 'tizen', 'webos', 'fire_os',
  'roku_os', 'unknown',
]);

export function checkDevicePlatform(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
