import * as v from '../../support/validation.js';
import { checkAgeVerificationMethod } from '../enums/age-verification-method.js';
import { checkBrowserFamily } from '../enums/browser-family.js';
import { checkDevicePlatform } from '../enums/device-platform.js';
import { checkDeviceType } from '../enums/device-type.js';
import { checkDistanceUnit } from '../enums/distance-unit.js';
import { checkMatchType } from '../enums/match-type.js';
import { checkMetroSystem } from '../enums/metro-system.js';
import { checkTransportMode } from '../enums/transport-mode.js';
import { checkTravelTimeUnit } from '../enums/travel-time-unit.js';
import { checkCollectionListRef } from './collection-list-ref.js';
import { checkDaypartTarget } from './daypart-target.js';
import { checkDemographicTargetingIntent } from './demographic-targeting-intent.js';
import { checkExt } from './ext.js';
import { checkFrequencyCap } from './frequency-cap.js';
import { checkGeoPlaceArea } from './geo-place-area.js';
import { checkLocaleTag } from './locale-tag.js';
import { checkPackageSignalTargetingGroups } from './package-signal-targeting-groups.js';
import { checkPlacementSelection } from './placement-selection.js';
import { checkPostalArea } from './postal-area.js';
import { checkPropertyListRef } from './property-list-ref.js';
import { checkSignalTargeting } from './signal-targeting.js';

const pattern = /^[A-Z]{2}$/u;
const pattern2 = /^[A-Z]{2}-[A-Z0-9]{1,3}$/u;
const choices = /* @__PURE__ */ v.choices(['Polygon', 'MultiPolygon']);

export function checkTargetingInput(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'geo_countries': valid = matchGeoCountries(item, at); break;
      case 'geo_countries_exclude': valid = matchGeoCountries(item, at); break;
      case 'geo_regions': valid = matchGeoRegions(item, at); break;
      case 'geo_regions_exclude': valid = matchGeoRegions(item, at); break;
      case 'geo_metros': valid = matchGeoMetros(item, at); break;
      case 'geo_metros_exclude': valid = matchGeoMetros(item, at); break;
      case 'geo_postal_areas': valid = matchGeoPostalAreas(item, at); break;
      case 'geo_postal_areas_exclude': valid = matchGeoPostalAreas(item, at); break;
      case 'geo_places': valid = matchGeoPlaces(item, at); break;
      case 'geo_places_exclude': valid = matchGeoPlaces(item, at); break;
      case 'daypart_targets': valid = matchDaypartTargets(item, at); break;
      case 'axe_include_segment': valid = matchAxeIncludeSegment(item, at); break;
      case 'axe_exclude_segment': valid = matchAxeIncludeSegment(item, at); break;
      case 'audience_include': valid = matchAudienceInclude(item, at); break;
      case 'audience_exclude': valid = matchAudienceInclude(item, at); break;
      case 'signal_targeting_groups': valid = matchSignalTargetingGroups(item, at); break;
      case 'signal_targeting': valid = matchSignalTargeting(item, at); break;
      case 'demographics': valid = matchDemographics(item, at); break;
      case 'frequency_cap': valid = matchFrequencyCap(item, at); break;
      case 'property_list': valid = matchPropertyList(item, at); break;
      case 'property_list_exclude': valid = matchPropertyList(item, at); break;
      case 'collection_list': valid = matchCollectionList(item, at); break;
      case 'collection_list_exclude': valid = matchCollectionList(item, at); break;
      case 'placement_selection': valid = matchPlacementSelection(item, at); break;
      case 'age_restriction': valid = matchAgeRestriction(item, at); break;
      case 'device_platform': valid = matchDevicePlatform(item, at); break;
      case 'device_platform_exclude': valid = matchDevicePlatform(item, at); break;
      case 'device_type': valid = matchDeviceType(item, at); break;
      case 'device_type_exclude': valid = matchDeviceType(item, at); break;
      case 'browser': valid = matchBrowser(item, at); break;
      case 'browser_exclude': valid = matchBrowser(item, at); break;
      case 'store_catchments': valid = matchStoreCatchments(item, at); break;
      case 'geo_proximity': valid = matchGeoProximity(item, at); break;
      case 'language': valid = matchLanguage(item, at); break;
      case 'keyword_targets': valid = matchKeywordTargets(item, at); break;
      case 'negative_keywords': valid = matchNegativeKeywords(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchGeoCountries(value: unknown, report?: v.Report): boolean {
  return matchGeoCountriesArray(value) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [matchGeoCountriesArray, v.nil]);
}

function matchGeoCountriesArray(value: unknown, report?: v.Report): boolean {
  return v.array(value, report) &&
    v.items(value, matchGeoCountriesItems, report) &&
    v.minItems(value, 1, report);
}

function matchGeoCountriesItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.pattern(value, pattern, report);
}

function matchGeoRegions(value: unknown, report?: v.Report): boolean {
  return matchGeoRegionsArray(value) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [matchGeoRegionsArray, v.nil]);
}

function matchGeoRegionsArray(value: unknown, report?: v.Report): boolean {
  return v.array(value, report) &&
    v.items(value, matchGeoRegionsItems, report) &&
    v.minItems(value, 1, report);
}

function matchGeoRegionsItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.pattern(value, pattern2, report);
}

function matchGeoMetros(value: unknown, report?: v.Report): boolean {
  return matchGeoMetrosArray(value) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [matchGeoMetrosArray, v.nil]);
}

function matchGeoMetrosArray(value: unknown, report?: v.Report): boolean {
  return v.array(value, report) &&
    v.items(value, matchGeoMetrosItems, report) &&
    v.minItems(value, 1, report);
}

function matchGeoMetrosItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'system': required++; valid = checkMetroSystem(item, at); break;
      case 'values': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      default: valid = v.unexpected(at, ['system', 'values']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['system', 'values']);
}

function matchGeoPostalAreas(value: unknown, report?: v.Report): boolean {
  return matchGeoPostalAreasArray(value) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [matchGeoPostalAreasArray, v.nil]);
}

function matchGeoPostalAreasArray(value: unknown, report?: v.Report): boolean {
  return v.array(value, report) &&
    v.items(value, checkPostalArea, report) &&
    v.minItems(value, 1, report);
}

function matchGeoPlaces(value: unknown, report?: v.Report): boolean {
  return matchGeoPlacesArray(value) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [matchGeoPlacesArray, v.nil]);
}

function matchGeoPlacesArray(value: unknown, report?: v.Report): boolean {
  return v.array(value, report) &&
    v.items(value, checkGeoPlaceArea, report) &&
    v.minItems(value, 1, report);
}

function matchDaypartTargets(value: unknown, report?: v.Report): boolean {
  return matchDaypartTargetsArray(value) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [matchDaypartTargetsArray, v.nil]);
}

function matchDaypartTargetsArray(value: unknown, report?: v.Report): boolean {
  return v.array(value, report) &&
    v.items(value, checkDaypartTarget, report) &&
    v.minItems(value, 1, report);
}

function matchAxeIncludeSegment(value: unknown, report?: v.Report): boolean {
  return v.string(value) || v.nil(value) || v.unmatched(report, 'anyOf', value, [v.string, v.nil]);
}

function matchAudienceInclude(value: unknown, report?: v.Report): boolean {
  return matchAudienceIncludeArray(value) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [matchAudienceIncludeArray, v.nil]);
}

function matchAudienceIncludeArray(value: unknown, report?: v.Report): boolean {
  return v.array(value, report) && v.strings(value, report) && v.minItems(value, 1, report);
}

function matchSignalTargetingGroups(value: unknown, report?: v.Report): boolean {
  return (v.object(value) &&
      v.constant(value['operator'], 'all') &&
      checkPackageSignalTargetingGroups(value)) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [checkPackageSignalTargetingGroups, v.nil]);
}

function matchSignalTargeting(value: unknown, report?: v.Report): boolean {
  return matchSignalTargetingArray(value) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [matchSignalTargetingArray, v.nil]);
}

function matchSignalTargetingArray(value: unknown, report?: v.Report): boolean {
  return v.array(value, report) &&
    v.items(value, checkSignalTargeting, report) &&
    v.minItems(value, 1, report);
}

function matchDemographics(value: unknown, report?: v.Report): boolean {
  return (v.object(value) && value['age'] !== undefined && checkDemographicTargetingIntent(value)) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [checkDemographicTargetingIntent, v.nil]);
}

function matchFrequencyCap(value: unknown, report?: v.Report): boolean {
  return checkFrequencyCap(value) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [checkFrequencyCap, v.nil]);
}

function matchPropertyList(value: unknown, report?: v.Report): boolean {
  return (v.object(value) && value['agent_url'] !== undefined && checkPropertyListRef(value)) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [checkPropertyListRef, v.nil]);
}

function matchCollectionList(value: unknown, report?: v.Report): boolean {
  return (v.object(value) && value['agent_url'] !== undefined && checkCollectionListRef(value)) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [checkCollectionListRef, v.nil]);
}

function matchPlacementSelection(value: unknown, report?: v.Report): boolean {
  return (v.object(value) && value['mode'] !== undefined && checkPlacementSelection(value)) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [checkPlacementSelection, v.nil]);
}

function matchAgeRestriction(value: unknown, report?: v.Report): boolean {
  return (v.object(value) && value['min'] !== undefined && matchAgeRestrictionWithMin(value)) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [matchAgeRestrictionWithMin, v.nil]);
}

function matchAgeRestrictionWithMin(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'min': required++; valid = v.integer(item, at) &&
        (item >= 13 || v.minimum(item, 13, at)) &&
        v.maximum(item, 99, at); break;
      case 'verification_required': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'accepted_methods': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkAgeVerificationMethod, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      default: valid = v.unexpected(at, ['min', 'verification_required', 'accepted_methods']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['min']);
}

function matchDevicePlatform(value: unknown, report?: v.Report): boolean {
  return matchDevicePlatformArray(value) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [matchDevicePlatformArray, v.nil]);
}

function matchDevicePlatformArray(value: unknown, report?: v.Report): boolean {
  return v.array(value, report) &&
    v.items(value, checkDevicePlatform, report) &&
    v.minItems(value, 1, report);
}

function matchDeviceType(value: unknown, report?: v.Report): boolean {
  return matchDeviceTypeArray(value) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [matchDeviceTypeArray, v.nil]);
}

function matchDeviceTypeArray(value: unknown, report?: v.Report): boolean {
  return v.array(value, report) &&
    v.items(value, checkDeviceType, report) &&
    v.minItems(value, 1, report);
}

function matchBrowser(value: unknown, report?: v.Report): boolean {
  return matchBrowserArray(value) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [matchBrowserArray, v.nil]);
}

function matchBrowserArray(value: unknown, report?: v.Report): boolean {
  return v.array(value, report) &&
    v.items(value, checkBrowserFamily, report) &&
    v.minItems(value, 1, report) &&
    v.uniqueItems(value, report);
}

function matchStoreCatchments(value: unknown, report?: v.Report): boolean {
  return matchStoreCatchmentsArray(value) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [matchStoreCatchmentsArray, v.nil]);
}

function matchStoreCatchmentsArray(value: unknown, report?: v.Report): boolean {
  return v.array(value, report) &&
    v.items(value, matchStoreCatchmentsItems, report) &&
    v.minItems(value, 1, report);
}

function matchStoreCatchmentsItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'catalog_id': required++; valid = typeof item === 'string' || v.string(item, at); break;
      case 'store_ids': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'catchment_ids': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['catalog_id']);
}

function matchGeoProximity(value: unknown, report?: v.Report): boolean {
  return matchGeoProximityArray(value) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [matchGeoProximityArray, v.nil]);
}

function matchGeoProximityArray(value: unknown, report?: v.Report): boolean {
  return v.array(value, report) &&
    v.items(value, matchGeoProximityItems, report) &&
    v.minItems(value, 1, report);
}

function matchGeoProximityItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let hasLat = false;
  let hasLng = false;
  let hasTravelTime = false;
  let hasTransportMode = false;
  let hasRadius = false;
  let hasGeometry = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'lat': hasLat = true; valid = v.number(item, at) &&
        (item >= -90 || v.minimum(item, -90, at)) &&
        v.maximum(item, 90, at); break;
      case 'lng': hasLng = true; valid = v.number(item, at) &&
        (item >= -180 || v.minimum(item, -180, at)) &&
        v.maximum(item, 180, at); break;
      case 'label': valid = typeof item === 'string' || v.string(item, at); break;
      case 'travel_time': hasTravelTime = true; valid = matchTravelTime(item, at); break;
      case 'transport_mode': hasTransportMode = true; valid = checkTransportMode(item, at); break;
      case 'radius': hasRadius = true; valid = matchRadius(item, at); break;
      case 'geometry': hasGeometry = true; valid = matchGeometry(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return (hasLat && hasLng && hasTravelTime && hasTransportMode && !hasRadius && !hasGeometry) ||
    (hasLat && hasLng && hasRadius && !hasTravelTime && !hasGeometry) ||
    (hasGeometry && !hasTravelTime && !hasRadius) ||
    v.unmatched(report, 'oneOf', value, [
      matchGeoProximityItemsWithLat, matchGeoProximityItemsWithLat2,
      matchGeoProximityItemsWithGeometry,
    ]);
}

function matchTravelTime(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'value': required++; valid = v.number(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'unit': required++; valid = checkTravelTimeUnit(item, at); break;
      default: valid = v.unexpected(at, ['value', 'unit']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['value', 'unit']);
}

function matchRadius(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'value': required++; valid = v.number(item, at) &&
        v.exclusiveMinimum(item, 0, at); break;
      case 'unit': required++; valid = checkDistanceUnit(item, at); break;
      default: valid = v.unexpected(at, ['value', 'unit']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['value', 'unit']);
}

function matchGeometry(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'coordinates': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.json(item); break;
      default: valid = v.unexpected(at, ['type', 'coordinates']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['type', 'coordinates']);
}

function matchGeoProximityItemsWithLat(value: v.Fields, report?: v.Report): boolean {
  if (!(value['lat'] !== undefined &&
        value['lng'] !== undefined &&
        value['travel_time'] !== undefined &&
        value['transport_mode'] !== undefined) &&
    !v.missing(report, value, ['lat', 'lng', 'travel_time', 'transport_mode']) &&
    !report) return false;
  if (value['radius'] !== undefined && !v.forbidden(report, 'radius') && !report) return false;
  return value['geometry'] === undefined || v.forbidden(report, 'geometry');
}

function matchGeoProximityItemsWithLat2(value: v.Fields, report?: v.Report): boolean {
  if (!(value['lat'] !== undefined && value['lng'] !== undefined && value['radius'] !== undefined) &&
    !v.missing(report, value, ['lat', 'lng', 'radius']) &&
    !report) return false;
  if (value['travel_time'] !== undefined &&
    !v.forbidden(report, 'travel_time') &&
    !report) return false;
  return value['geometry'] === undefined || v.forbidden(report, 'geometry');
}

function matchGeoProximityItemsWithGeometry(value: v.Fields, report?: v.Report): boolean {
  if (value['geometry'] === undefined &&
    !v.missing(report, value, ['geometry']) &&
    !report) return false;
  if (value['travel_time'] !== undefined &&
    !v.forbidden(report, 'travel_time') &&
    !report) return false;
  return value['radius'] === undefined || v.forbidden(report, 'radius');
}

function matchLanguage(value: unknown, report?: v.Report): boolean {
  return matchLanguageArray(value) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [matchLanguageArray, v.nil]);
}

function matchLanguageArray(value: unknown, report?: v.Report): boolean {
  return v.array(value, report) &&
    v.items(value, checkLocaleTag, report) &&
    v.minItems(value, 1, report);
}

function matchKeywordTargets(value: unknown, report?: v.Report): boolean {
  return matchKeywordTargetsArray(value) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [matchKeywordTargetsArray, v.nil]);
}

function matchKeywordTargetsArray(value: unknown, report?: v.Report): boolean {
  return v.array(value, report) &&
    v.items(value, matchKeywordTargetsItems, report) &&
    v.minItems(value, 1, report);
}

function matchKeywordTargetsItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'keyword': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'match_type': required++; valid = checkMatchType(item, at); break;
      case 'bid_price': valid = v.number(item, at) && (item >= 0 || v.minimum(item, 0, at)); break;
      default: valid = v.unexpected(at, ['keyword', 'match_type', 'bid_price']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['keyword', 'match_type']);
}

function matchNegativeKeywords(value: unknown, report?: v.Report): boolean {
  return matchNegativeKeywordsArray(value) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [matchNegativeKeywordsArray, v.nil]);
}

function matchNegativeKeywordsArray(value: unknown, report?: v.Report): boolean {
  return v.array(value, report) &&
    v.items(value, matchNegativeKeywordsItems, report) &&
    v.minItems(value, 1, report);
}

function matchNegativeKeywordsItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'keyword': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'match_type': required++; valid = checkMatchType(item, at); break;
      default: valid = v.unexpected(at, ['keyword', 'match_type']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['keyword', 'match_type']);
}
