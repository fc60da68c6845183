import * as v from '../../support/validation.js';
import { checkBrowserFamily } from '../enums/browser-family.js';
import { checkMatchType } from '../enums/match-type.js';
import { checkMetroSystem } from '../enums/metro-system.js';
import { checkTransportMode } from '../enums/transport-mode.js';
import { checkExt } from './ext.js';
import { checkGeoPlaceRequirement } from './geo-place-requirement.js';
import { checkGeoRegionRequirement } from './geo-region-requirement.js';
import { checkPositivePostalAreaSupport } from './positive-postal-area-support.js';

export function checkTargetingOverlayRequirements(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'geo_countries': valid = checkTargetingOverlayRequirementsRequired(item, at); break;
      case 'geo_countries_exclude': valid = checkTargetingOverlayRequirementsRequired(item, at); break;
      case 'geo_regions': valid = matchGeoRegions(item, at); break;
      case 'geo_regions_exclude': valid = matchGeoRegions(item, at); break;
      case 'geo_metros': valid = checkTargetingOverlayRequirementsMetroRequirement(item, at); break;
      case 'geo_metros_exclude': valid = checkTargetingOverlayRequirementsMetroRequirement(item, at); break;
      case 'geo_places': valid = checkGeoPlaceRequirement(item, at); break;
      case 'geo_places_exclude': valid = checkGeoPlaceRequirement(item, at); break;
      case 'geo_postal_areas': valid = matchGeoPostalAreas(item, at); break;
      case 'geo_postal_areas_exclude': valid = matchGeoPostalAreas(item, at); break;
      case 'geo_proximity': valid = matchGeoProximity(item, at); break;
      case 'daypart_targets': valid = checkTargetingOverlayRequirementsRequired(item, at); break;
      case 'audience_include': valid = checkTargetingOverlayRequirementsRequired(item, at); break;
      case 'audience_exclude': valid = checkTargetingOverlayRequirementsRequired(item, at); break;
      case 'signal_targeting_groups': valid = checkTargetingOverlayRequirementsRequired(item, at); break;
      case 'demographics': valid = matchDemographics(item, at); break;
      case 'frequency_cap': valid = checkTargetingOverlayRequirementsRequired(item, at); break;
      case 'property_list': valid = checkTargetingOverlayRequirementsRequired(item, at); break;
      case 'property_list_exclude': valid = checkTargetingOverlayRequirementsRequired(item, at); break;
      case 'collection_list': valid = checkTargetingOverlayRequirementsRequired(item, at); break;
      case 'collection_list_exclude': valid = checkTargetingOverlayRequirementsRequired(item, at); break;
      case 'placement_selection': valid = checkTargetingOverlayRequirementsRequired(item, at); break;
      case 'age_restriction': valid = checkTargetingOverlayRequirementsRequired(item, at); break;
      case 'device_platform': valid = checkTargetingOverlayRequirementsRequired(item, at); break;
      case 'device_platform_exclude': valid = checkTargetingOverlayRequirementsRequired(item, at); break;
      case 'device_type': valid = checkTargetingOverlayRequirementsRequired(item, at); break;
      case 'device_type_exclude': valid = checkTargetingOverlayRequirementsRequired(item, at); break;
      case 'browser': valid = checkTargetingOverlayRequirementsBrowserRequirement(item, at); break;
      case 'browser_exclude': valid = checkTargetingOverlayRequirementsBrowserRequirement(item, at); break;
      case 'store_catchments': valid = checkTargetingOverlayRequirementsRequired(item, at); break;
      case 'language': valid = checkTargetingOverlayRequirementsRequired(item, at); break;
      case 'keyword_targets': valid = checkTargetingOverlayRequirementsKeywordRequirement(item, at); break;
      case 'negative_keywords': valid = checkTargetingOverlayRequirementsKeywordRequirement(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      case 'frequency_cap_support': valid = v.object(item, at) && v.jsonFields(item); break;
      default: valid = v.unexpected(at, [
        'geo_countries', 'geo_countries_exclude', 'geo_regions', 'geo_regions_exclude',
        'geo_metros', 'geo_metros_exclude', 'geo_places', 'geo_places_exclude', 'geo_postal_areas',
        'geo_postal_areas_exclude', 'geo_proximity', 'daypart_targets', 'audience_include',
        'audience_exclude', 'signal_targeting_groups', 'demographics', 'frequency_cap',
        'property_list', 'property_list_exclude', 'collection_list', 'collection_list_exclude',
        'placement_selection', 'age_restriction', 'device_platform', 'device_platform_exclude',
        'device_type', 'device_type_exclude', 'browser', 'browser_exclude', 'store_catchments',
        'language', 'keyword_targets', 'negative_keywords', 'ext', 'frequency_cap_support',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return v.minProperties(value, 1, report);
}

function matchGeoRegions(value: unknown, report?: v.Report): boolean {
  return checkTargetingOverlayRequirementsRequired(value) ||
    (v.object(value) && value['countries'] !== undefined && checkGeoRegionRequirement(value)) ||
    v.unmatched(report, 'anyOf', value, [
      checkTargetingOverlayRequirementsRequired, checkGeoRegionRequirement,
    ]);
}

function matchGeoPostalAreas(value: unknown, report?: v.Report): boolean {
  return checkTargetingOverlayRequirementsRequired(value) ||
    checkPositivePostalAreaSupport(value) ||
    v.unmatched(report, 'anyOf', value, [
      checkTargetingOverlayRequirementsRequired, checkPositivePostalAreaSupport,
    ]);
}

function matchGeoProximity(value: unknown, report?: v.Report): boolean {
  return checkTargetingOverlayRequirementsRequired(value) ||
    matchGeoProximityOnRadius(value) ||
    v.unmatched(report, 'anyOf', value, [
      checkTargetingOverlayRequirementsRequired, matchGeoProximityOnRadius,
    ]);
}

function matchGeoProximityOnRadius(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let hasRadius = false;
  let hasTravelTime = false;
  let hasGeometry = false;
  let hasTransportModes = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'radius': hasRadius = true; valid = checkTargetingOverlayRequirementsRequired(item, at); break;
      case 'travel_time': hasTravelTime = true; valid = checkTargetingOverlayRequirementsRequired(item, at); break;
      case 'geometry': hasGeometry = true; valid = checkTargetingOverlayRequirementsRequired(item, at); break;
      case 'transport_modes': hasTransportModes = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkTransportMode, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      default: valid = v.unexpected(at, ['radius', 'travel_time', 'geometry', 'transport_modes']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return hasRadius ||
    hasTravelTime ||
    hasGeometry ||
    hasTransportModes ||
    v.unmatched(report, 'anyOf', value, [
      matchGeoProximityWithRadius, matchGeoProximityWithTravelTime, matchGeoProximityWithGeometry,
      matchGeoProximityWithTransportModes,
    ]);
}

function matchGeoProximityWithRadius(value: v.Fields, report?: v.Report): boolean {
  return value['radius'] !== undefined || v.missing(report, value, ['radius']);
}

function matchGeoProximityWithTravelTime(value: v.Fields, report?: v.Report): boolean {
  return value['travel_time'] !== undefined || v.missing(report, value, ['travel_time']);
}

function matchGeoProximityWithGeometry(value: v.Fields, report?: v.Report): boolean {
  return value['geometry'] !== undefined || v.missing(report, value, ['geometry']);
}

function matchGeoProximityWithTransportModes(value: v.Fields, report?: v.Report): boolean {
  return value['transport_modes'] !== undefined || v.missing(report, value, ['transport_modes']);
}

function matchDemographics(value: unknown, report?: v.Report): boolean {
  return checkTargetingOverlayRequirementsRequired(value) ||
    (v.object(value) && v.constant(value['age'], true) && matchDemographicsWithAge(value)) ||
    v.unmatched(report, 'anyOf', value, [
      checkTargetingOverlayRequirementsRequired, matchDemographicsWithAge,
    ]);
}

function matchDemographicsWithAge(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'age': required++; valid = checkTargetingOverlayRequirementsRequired(item, at); break;
      default: valid = v.unexpected(at, ['age']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['age']);
}

export function checkTargetingOverlayRequirementsBrowserRequirement(value: unknown, report?: v.Report): boolean {
  return checkTargetingOverlayRequirementsRequired(value) ||
    (v.object(value) &&
      value['families'] !== undefined &&
      matchBrowserRequirementWithFamilies(value)) ||
    v.unmatched(report, 'anyOf', value, [
      checkTargetingOverlayRequirementsRequired, matchBrowserRequirementWithFamilies,
    ]);
}

function matchBrowserRequirementWithFamilies(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'families': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkBrowserFamily, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      default: valid = v.unexpected(at, ['families']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['families']);
}

export function checkTargetingOverlayRequirementsKeywordRequirement(value: unknown, report?: v.Report): boolean {
  return checkTargetingOverlayRequirementsRequired(value) ||
    (v.object(value) &&
      value['supported_match_types'] !== undefined &&
      matchKeywordRequirementWithSupportedMatchTypes(value)) ||
    v.unmatched(report, 'anyOf', value, [
      checkTargetingOverlayRequirementsRequired, matchKeywordRequirementWithSupportedMatchTypes,
    ]);
}

function matchKeywordRequirementWithSupportedMatchTypes(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'supported_match_types': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkMatchType, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      default: valid = v.unexpected(at, ['supported_match_types']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['supported_match_types']);
}

export function checkTargetingOverlayRequirementsMetroRequirement(value: unknown, report?: v.Report): boolean {
  return checkTargetingOverlayRequirementsRequired(value) ||
    (v.object(value) &&
      value['systems'] !== undefined &&
      matchMetroRequirementWithSystems(value)) ||
    v.unmatched(report, 'anyOf', value, [
      checkTargetingOverlayRequirementsRequired, matchMetroRequirementWithSystems,
    ]);
}

function matchMetroRequirementWithSystems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'systems': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkMetroSystem, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      default: valid = v.unexpected(at, ['systems']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['systems']);
}

export function checkTargetingOverlayRequirementsRequired(value: unknown, report?: v.Report): boolean {
  return v.boolean(value, report) && v.constant(value, true, report);
}
