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

export function checkTargeting(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let hasDemographics = false;
  let hasAgeRestriction = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'geo_countries': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchGeoCountriesItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'geo_countries_exclude': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchGeoCountriesItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'geo_regions': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchGeoRegionsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'geo_regions_exclude': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchGeoRegionsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'geo_metros': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchGeoMetrosItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'geo_metros_exclude': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchGeoMetrosItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'geo_postal_areas': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkPostalArea, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'geo_postal_areas_exclude': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkPostalArea, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'geo_places': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkGeoPlaceArea, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'geo_places_exclude': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkGeoPlaceArea, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'daypart_targets': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkDaypartTarget, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'axe_include_segment': valid = typeof item === 'string' || v.string(item, at); break;
      case 'axe_exclude_segment': valid = typeof item === 'string' || v.string(item, at); break;
      case 'audience_include': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'audience_exclude': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'signal_targeting_groups': valid = checkPackageSignalTargetingGroups(item, at); break;
      case 'signal_targeting': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkSignalTargeting, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'demographics': hasDemographics = true; valid = checkDemographicTargetingIntent(item, at); break;
      case 'frequency_cap': valid = checkFrequencyCap(item, at); break;
      case 'property_list': valid = checkPropertyListRef(item, at); break;
      case 'property_list_exclude': valid = checkPropertyListRef(item, at); break;
      case 'collection_list': valid = checkCollectionListRef(item, at); break;
      case 'collection_list_exclude': valid = checkCollectionListRef(item, at); break;
      case 'placement_selection': valid = checkPlacementSelection(item, at); break;
      case 'age_restriction': hasAgeRestriction = true; valid = matchAgeRestriction(item, at); break;
      case 'device_platform': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkDevicePlatform, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'device_platform_exclude': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkDevicePlatform, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'device_type': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkDeviceType, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'device_type_exclude': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkDeviceType, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'browser': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkBrowserFamily, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'browser_exclude': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkBrowserFamily, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'store_catchments': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchStoreCatchmentsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'geo_proximity': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchGeoProximityItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'language': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkLocaleTag, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'keyword_targets': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchKeywordTargetsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'negative_keywords': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchNegativeKeywordsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (hasDemographics &&
    hasAgeRestriction &&
    !matchDemographics(value['demographics'], report?.known(value, 'demographics')) &&
    !report) return false;
  return !(hasDemographics &&
        hasAgeRestriction &&
        matchAgeRestriction2(value['age_restriction']) &&
        matchDemographics2(value['demographics'])) ||
    !hasDemographics ||
    matchDemographics3(value['demographics'], report?.known(value, 'demographics'));
}

function matchGeoCountriesItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.pattern(value, pattern, report);
}

function matchGeoRegionsItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.pattern(value, pattern2, report);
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

function matchAgeRestriction(value: unknown, report?: v.Report): boolean {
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

function matchDemographics(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    for (const key in value) {
      const item = value[key];
      if (item === undefined) continue;
      const at = report?.field(value, key);
      let valid = true;
      switch (key) {
        case 'age': valid = matchAge(item, at); break;
        default: if (v.json(item)) continue; return false;
      }
      if (at) at.declare();
      else if (valid === false) return false;
    }
  } else if (!v.json(value)) return false;
  return true;
}

function matchAge(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    for (const key in value) {
      const item = value[key];
      if (item === undefined) continue;
      const at = report?.field(value, key);
      let valid = true;
      switch (key) {
        case 'include_unknown': valid = v.constant(item, false, at); break;
        default: if (v.json(item)) continue; return false;
      }
      if (at) at.declare();
      else if (valid === false) return false;
    }
  } else if (!v.json(value)) return false;
  return true;
}

function matchAgeRestriction2(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    let required = 0;
    for (const key in value) {
      const item = value[key];
      if (item === undefined) continue;
      const at = report?.field(value, key);
      let valid = true;
      switch (key) {
        case 'verification_required': required++; valid = v.constant(item, true, at); break;
        default: if (v.json(item)) continue; return false;
      }
      if (at) at.declare();
      else if (valid === false) return false;
    }
    if (required !== 1 &&
      !v.missing(report, value, ['verification_required']) &&
      !report) return false;
  } else if (!v.json(value)) return false;
  return true;
}

function matchDemographics2(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    let required = 0;
    for (const key in value) {
      const item = value[key];
      if (item === undefined) continue;
      const at = report?.field(value, key);
      let valid = true;
      switch (key) {
        case 'age': required++; valid = matchAge2(item, at); break;
        default: if (v.json(item)) continue; return false;
      }
      if (at) at.declare();
      else if (valid === false) return false;
    }
    if (required !== 1 && !v.missing(report, value, ['age']) && !report) return false;
  } else if (!v.json(value)) return false;
  return true;
}

function matchAge2(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    if (value['accepted_bases'] === undefined &&
      !v.missing(report, value, ['accepted_bases']) &&
      !report) return false;
  }
  return v.json(value);
}

function matchDemographics3(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    for (const key in value) {
      const item = value[key];
      if (item === undefined) continue;
      const at = report?.field(value, key);
      let valid = true;
      switch (key) {
        case 'age': valid = matchAge3(item, at); break;
        default: if (v.json(item)) continue; return false;
      }
      if (at) at.declare();
      else if (valid === false) return false;
    }
  } else if (!v.json(value)) return false;
  return true;
}

function matchAge3(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    for (const key in value) {
      const item = value[key];
      if (item === undefined) continue;
      const at = report?.field(value, key);
      let valid = true;
      switch (key) {
        case 'accepted_bases': valid = v.json(item) &&
          (!v.array(item) ||
            v.contains(item, matchAcceptedBasesContains, [1], 'equal to "verified"', at)); break;
        default: if (v.json(item)) continue; return false;
      }
      if (at) at.declare();
      else if (valid === false) return false;
    }
  } else if (!v.json(value)) return false;
  return true;
}

function matchAcceptedBasesContains(value: unknown, report?: v.Report): boolean {
  return v.constant(value, 'verified', report);
}
