import * as v from '../../support/validation.js';
import { checkDevicePlatform } from '../enums/device-platform.js';

export function checkForecastDimensionDevicePlatform(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'kind': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'device_platform', at); break;
      case 'device_platform': required++; valid = checkDevicePlatform(item, at); break;
      default: valid = v.unexpected(at, ['kind', 'device_platform']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['kind', 'device_platform']);
}
