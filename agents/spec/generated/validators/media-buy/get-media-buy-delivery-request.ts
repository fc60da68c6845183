import * as v from '../../support/validation.js';
import { checkAccountRef } from '../core/account-ref.js';
import { checkContext } from '../core/context.js';
import { checkDemographicAgeRange } from '../core/demographic-age-range.js';
import { checkDuration } from '../core/duration.js';
import { checkExt } from '../core/ext.js';
import { checkPostalCountrySystem } from '../core/postal-country-system.js';
import {
  checkVersionEnvelopeAdcpMajorVersion,
  checkVersionEnvelopeAdcpVersion,
} from '../core/version-envelope.js';
import { checkAttributionModel } from '../enums/attribution-model.js';
import { checkGeoLevel } from '../enums/geo-level.js';
import { checkLegacyPostalSystem } from '../enums/legacy-postal-system.js';
import { checkMediaBuyStatus } from '../enums/media-buy-status.js';
import { checkMetroSystem } from '../enums/metro-system.js';
import { checkPostalSystem } from '../enums/postal-system.js';
import { checkReportingFrequency } from '../enums/reporting-frequency.js';
import { checkSortMetric } from '../enums/sort-metric.js';

const pattern = /^\d{4}-\d{2}-\d{2}$/u;
const pattern2 = /^[A-Z]{2}$/u;
const choices = /* @__PURE__ */ v.choices(['country', 'region']);

export function checkGetMediaBuyDeliveryRequest(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'account': valid = checkAccountRef(item, at); break;
      case 'media_buy_ids': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'status_filter': valid = matchStatusFilter(item, at); break;
      case 'start_date': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      case 'end_date': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      case 'include_package_daily_breakdown': valid = typeof item === 'boolean' ||
        v.boolean(item, at); break;
      case 'time_granularity': valid = checkReportingFrequency(item, at); break;
      case 'include_window_breakdown': valid = typeof item === 'boolean' ||
        v.boolean(item, at); break;
      case 'attribution_window': valid = matchAttributionWindow(item, at); break;
      case 'reporting_dimensions': valid = matchReportingDimensions(item, at); break;
      case 'context': valid = checkContext(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      case 'adcp_version': valid = checkVersionEnvelopeAdcpVersion(item, at); break;
      case 'adcp_major_version': valid = checkVersionEnvelopeAdcpMajorVersion(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchStatusFilter(value: unknown, report?: v.Report): boolean {
  return checkMediaBuyStatus(value) ||
    matchStatusFilterArray(value) ||
    v.unmatched(report, 'oneOf', value, [checkMediaBuyStatus, matchStatusFilterArray]);
}

function matchStatusFilterArray(value: unknown, report?: v.Report): boolean {
  return v.array(value, report) &&
    v.items(value, checkMediaBuyStatus, report) &&
    v.minItems(value, 1, report);
}

function matchAttributionWindow(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'post_click': valid = checkDuration(item, at); break;
      case 'post_view': valid = checkDuration(item, at); break;
      case 'model': valid = checkAttributionModel(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchReportingDimensions(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'geo': valid = matchGeo(item, at); break;
      case 'device_type': valid = matchDeviceType(item, at); break;
      case 'device_platform': valid = matchDeviceType(item, at); break;
      case 'audience': valid = matchDeviceType(item, at); break;
      case 'demographic': valid = matchDemographic(item, at); break;
      case 'spot': valid = matchSpot(item, at); break;
      case 'placement': valid = matchDeviceType(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchGeo(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasGeoLevel = false;
  let hasCountry = false;
  let hasSystem = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'geo_level': required++; hasGeoLevel = true; valid = checkGeoLevel(item, at); break;
      case 'system': hasSystem = true; valid = matchSystem(item, at); break;
      case 'country': hasCountry = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern2, at); break;
      case 'limit': valid = v.integer(item, at) && (item >= 1 || v.minimum(item, 1, at)); break;
      case 'sort_by': valid = checkSortMetric(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 1 && !v.missing(report, value, ['geo_level']) && !report) return false;
  if (hasGeoLevel &&
    v.member(value['geo_level'], choices) &&
    !matchGeoConsequence(value, report) &&
    !report) return false;
  if (hasGeoLevel &&
    v.constant(value['geo_level'], 'metro') &&
    !matchGeoConsequence2(value, report) &&
    !report) return false;
  return !(hasGeoLevel && v.constant(value['geo_level'], 'postal_area')) ||
    matchGeoOption2(value) ||
    (hasCountry && checkPostalCountrySystem(value)) ||
    (hasSystem && matchGeoWithSystem2(value)) ||
    v.unmatched(report, 'anyOf', value, [
      matchGeoOption2, checkPostalCountrySystem, matchGeoWithSystem2,
    ]);
}

function matchSystem(value: unknown, report?: v.Report): boolean {
  return checkMetroSystem(value) ||
    checkPostalSystem(value) ||
    checkLegacyPostalSystem(value) ||
    v.unmatched(report, 'anyOf', value, [
      checkMetroSystem, checkPostalSystem, checkLegacyPostalSystem,
    ]);
}

function matchGeoConsequence(value: v.Fields, report?: v.Report): boolean {
  if (value['country'] !== undefined && !v.forbidden(report, 'country') && !report) return false;
  return value['system'] === undefined || v.forbidden(report, 'system');
}

function matchGeoConsequence2(value: v.Fields, report?: v.Report): boolean {
  if (value['system'] !== undefined &&
    !(value['system'] !== undefined && matchGeoWithSystem(value)) &&
    !v.unmatched(report, 'anyOf', value, [matchGeoOption, matchGeoWithSystem]) &&
    !report) return false;
  return value['country'] === undefined || v.forbidden(report, 'country');
}

function matchGeoWithSystem(value: v.Fields, report?: v.Report): boolean {
  if (value['system'] === undefined &&
    !v.missing(report, value, ['system']) &&
    !report) return false;
  return value['system'] === undefined ||
    checkMetroSystem(value['system'], report?.known(value, 'system'));
}

function matchGeoOption(value: v.Fields, report?: v.Report): boolean {
  return value['system'] === undefined || v.forbidden(report, 'system');
}

function matchGeoOption2(value: v.Fields, report?: v.Report): boolean {
  if (!v.jsonFields(value) && !report) return false;
  if (value['country'] !== undefined && !v.forbidden(report, 'country') && !report) return false;
  return value['system'] === undefined || v.forbidden(report, 'system');
}

function matchGeoWithSystem2(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'system': required++; valid = checkLegacyPostalSystem(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 1 && !v.missing(report, value, ['system']) && !report) return false;
  return value['country'] === undefined || v.forbidden(report, 'country');
}

function matchDeviceType(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'limit': valid = v.integer(item, at) && (item >= 1 || v.minimum(item, 1, at)); break;
      case 'sort_by': valid = checkSortMetric(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchDemographic(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'age_ranges': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkDemographicAgeRange, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'limit': valid = v.integer(item, at) && (item >= 1 || v.minimum(item, 1, at)); break;
      case 'sort_by': valid = checkSortMetric(item, at); break;
      default: valid = v.unexpected(at, ['age_ranges', 'limit', 'sort_by']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchSpot(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'limit': valid = v.integer(item, at) && (item >= 1 || v.minimum(item, 1, at)); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}
