import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices(['geonames', 'google_ads', 'microsoft_ads']);
const pattern = /^https:\/\//u;

export function checkGeoPlaceSystem(value: unknown, report?: v.Report): boolean {
  return matchGeoPlaceSystemString(value) ||
    matchGeoPlaceSystemString2(value) ||
    v.unmatched(report, 'anyOf', value, [
      matchGeoPlaceSystemString, matchGeoPlaceSystemString2,
    ]);
}

function matchGeoPlaceSystemString(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}

function matchGeoPlaceSystemString2(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.uri(value, report) && v.pattern(value, pattern, report);
}
