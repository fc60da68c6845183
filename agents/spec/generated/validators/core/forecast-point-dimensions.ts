import * as v from '../../support/validation.js';
import { checkForecastDimensionAudience } from './forecast-dimension-audience.js';
import { checkForecastDimensionDevicePlatform } from './forecast-dimension-device-platform.js';
import { checkForecastDimensionDeviceType } from './forecast-dimension-device-type.js';
import { checkForecastDimensionGeo } from './forecast-dimension-geo.js';
import { checkForecastDimensionPlacement } from './forecast-dimension-placement.js';
import { checkForecastDimensionSignal } from './forecast-dimension-signal.js';
import { checkForecastDimensionTime } from './forecast-dimension-time.js';

const choices = /* @__PURE__ */ v.choices([
  'geo', 'placement', 'device_type', 'device_platform', 'audience', 'signal', 'time',
]);

export function checkForecastPointDimensions(value: unknown, report?: v.Report): boolean {
  return v.array(value, report) &&
    v.items(value, matchForecastPointDimensionsItems, report) &&
    v.minItems(value, 1, report) &&
    v.uniqueItems(value, report);
}

function matchForecastPointDimensionsItems(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickForecastPointDimensionsItems(value, report);
}

function pickForecastPointDimensionsItems(value: v.Fields, report?: v.Report): boolean {
  const tag = value['kind'];
  switch (tag) {
    case 'geo': return checkForecastDimensionGeo(value, report);
    case 'placement': return checkForecastDimensionPlacement(value, report);
    case 'device_type': return checkForecastDimensionDeviceType(value, report);
    case 'device_platform': return checkForecastDimensionDevicePlatform(value, report);
    case 'audience': return checkForecastDimensionAudience(value, report);
    case 'signal': return checkForecastDimensionSignal(value, report);
    case 'time': return checkForecastDimensionTime(value, report);
    default: return v.wrongTag(report, value, 'kind', choices);
  }
}
