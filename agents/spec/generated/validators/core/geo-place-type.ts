import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'airport', 'borough', 'city', 'city_region', 'commune', 'county', 'district', 'municipality',
  'neighborhood', 'post_town', 'prefecture', 'province', 'quarter', 'state', 'territory', 'ward',
]);
const pattern = /^https:\/\//u;

export function checkGeoPlaceType(value: unknown, report?: v.Report): boolean {
  return matchGeoPlaceTypeString(value) ||
    matchGeoPlaceTypeString2(value) ||
    v.unmatched(report, 'anyOf', value, [matchGeoPlaceTypeString, matchGeoPlaceTypeString2]);
}

function matchGeoPlaceTypeString(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}

function matchGeoPlaceTypeString2(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.uri(value, report) && v.pattern(value, pattern, report);
}
