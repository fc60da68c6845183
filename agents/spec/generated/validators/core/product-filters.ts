import * as v from '../../support/validation.js';
import { checkAudioDistributionType } from '../enums/audio-distribution-type.js';
import { checkAvailableMetric } from '../enums/available-metric.js';
import { checkChannels } from '../enums/channels.js';
import { checkDeliveryType } from '../enums/delivery-type.js';
import { checkDistanceUnit } from '../enums/distance-unit.js';
import { checkExclusivity } from '../enums/exclusivity.js';
import { checkGeoLevel } from '../enums/geo-level.js';
import { checkLegacyPostalSystem } from '../enums/legacy-postal-system.js';
import { checkMatchType } from '../enums/match-type.js';
import { checkMetroSystem } from '../enums/metro-system.js';
import { checkPricingStructure } from '../enums/pricing-structure.js';
import { checkResponseType } from '../enums/response-type.js';
import { checkSocialPlacementSurface } from '../enums/social-placement-surface.js';
import { checkSponsoredPlacementType } from '../enums/sponsored-placement-type.js';
import { checkTransportMode } from '../enums/transport-mode.js';
import { checkTravelTimeUnit } from '../enums/travel-time-unit.js';
import { checkVideoPlacementType } from '../enums/video-placement-type.js';
import { checkAudienceEvidenceRequirements } from './audience-evidence-requirements.js';
import { checkBrandRef } from './brand-ref.js';
import { checkCanonicalFormatKind } from './canonical-format-kind.js';
import { checkExt } from './ext.js';
import { checkFormatId } from './format-id.js';
import { checkFormatOptionRef } from './format-option-ref.js';
import { checkMediaBuyFeatures } from './media-buy-features.js';
import { checkPerformanceStandard } from './performance-standard.js';
import { checkPostalArea } from './postal-area.js';
import { checkPostalCountrySystem } from './postal-country-system.js';
import { checkSignalTargeting } from './signal-targeting.js';
import { checkVendorMetricId } from './vendor-metric-id.js';

const pattern = /^[A-Z]{3}$/u;
const pattern2 = /^[A-Z]{2}$/u;
const pattern3 = /^[A-Z]{2}-[A-Z0-9]+$/u;
const choices = /* @__PURE__ */ v.choices(['country', 'region']);
const choices2 = /* @__PURE__ */ v.choices(['include', 'exclude']);
const choices3 = /* @__PURE__ */ v.choices(['Polygon', 'MultiPolygon']);

export function checkProductFilters(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'delivery_type': valid = checkDeliveryType(item, at); break;
      case 'exclusivity': valid = checkExclusivity(item, at); break;
      case 'is_fixed_price': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'pricing_structures': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkPricingStructure, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'pricing_currencies': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchPricingCurrenciesItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'format_ids': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkFormatId, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'format_kinds': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkCanonicalFormatKind, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'format_option_refs': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkFormatOptionRef, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'standard_formats_only': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'min_exposures': valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'start_date': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.date(item, at); break;
      case 'end_date': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.date(item, at); break;
      case 'budget_range': valid = matchBudgetRange(item, at); break;
      case 'countries': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchCountriesItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'regions': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchRegionsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'metros': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchMetrosItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'channels': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkChannels, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'video_placement_types': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkVideoPlacementType, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'audio_distribution_types': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkAudioDistributionType, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'sponsored_placement_types': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkSponsoredPlacementType, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'social_placement_surfaces': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkSocialPlacementSurface, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'required_axe_integrations': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchRequiredAxeIntegrationsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'trusted_match': valid = matchTrustedMatch(item, at); break;
      case 'required_features': valid = checkMediaBuyFeatures(item, at); break;
      case 'required_geo_targeting': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchRequiredGeoTargetingItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'signal_targeting': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchSignalTargetingItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'postal_areas': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkPostalArea, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'geo_proximity': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchGeoProximityItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'required_performance_standards': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkPerformanceStandard, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'required_metrics': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkAvailableMetric, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'required_vendor_metrics': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchRequiredVendorMetricsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'keywords': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchKeywordsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'audience_evidence_requirements': valid = checkAudienceEvidenceRequirements(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchPricingCurrenciesItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.pattern(value, pattern, report);
}

function matchBudgetRange(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasMin = false;
  let hasMax = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'currency': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      case 'min': hasMin = true; valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'max': hasMax = true; valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 1 && !v.missing(report, value, ['currency']) && !report) return false;
  return hasMin ||
    hasMax ||
    v.unmatched(report, 'anyOf', value, [matchBudgetRangeWithMin, matchBudgetRangeWithMax]);
}

function matchBudgetRangeWithMin(value: v.Fields, report?: v.Report): boolean {
  return value['min'] !== undefined || v.missing(report, value, ['min']);
}

function matchBudgetRangeWithMax(value: v.Fields, report?: v.Report): boolean {
  return value['max'] !== undefined || v.missing(report, value, ['max']);
}

function matchCountriesItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.pattern(value, pattern2, report);
}

function matchRegionsItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.pattern(value, pattern3, report);
}

function matchMetrosItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'system': required++; valid = checkMetroSystem(item, at); break;
      case 'code': required++; valid = typeof item === 'string' || v.string(item, at); break;
      default: valid = v.unexpected(at, ['system', 'code']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['system', 'code']);
}

function matchRequiredAxeIntegrationsItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.uri(value, report);
}

function matchTrustedMatch(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'providers': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchProvidersItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'response_types': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkResponseType, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      default: valid = v.unexpected(at, ['providers', 'response_types']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchProvidersItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'agent_url': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'context_match': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'identity_match': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['agent_url']);
}

function matchRequiredGeoTargetingItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasLevel = false;
  let hasCountry = false;
  let hasSystem = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'level': required++; hasLevel = true; valid = checkGeoLevel(item, at); break;
      case 'country': hasCountry = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern2, at); break;
      case 'system': hasSystem = true; valid = typeof item === 'string' ||
        v.string(item, at); break;
      default: valid = v.unexpected(at, ['level', 'country', 'system']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 1 && !v.missing(report, value, ['level']) && !report) return false;
  if (hasLevel &&
    v.member(value['level'], choices) &&
    !matchRequiredGeoTargetingItemsConsequence(value, report) &&
    !report) return false;
  if (hasLevel &&
    v.constant(value['level'], 'metro') &&
    !matchRequiredGeoTargetingItemsConsequence2(value, report) &&
    !report) return false;
  return !(hasLevel && v.constant(value['level'], 'postal_area')) ||
    matchRequiredGeoTargetingItemsOption2(value) ||
    (hasCountry && checkPostalCountrySystem(value)) ||
    (hasSystem && matchRequiredGeoTargetingItemsWithSystem2(value)) ||
    v.unmatched(report, 'anyOf', value, [
      matchRequiredGeoTargetingItemsOption2, checkPostalCountrySystem,
      matchRequiredGeoTargetingItemsWithSystem2,
    ]);
}

function matchRequiredGeoTargetingItemsConsequence(value: v.Fields, report?: v.Report): boolean {
  if (value['country'] !== undefined && !v.forbidden(report, 'country') && !report) return false;
  return value['system'] === undefined || v.forbidden(report, 'system');
}

function matchRequiredGeoTargetingItemsConsequence2(value: v.Fields, report?: v.Report): boolean {
  if (value['system'] !== undefined &&
    !(value['system'] !== undefined && matchRequiredGeoTargetingItemsWithSystem(value)) &&
    !v.unmatched(report, 'anyOf', value, [
        matchRequiredGeoTargetingItemsOption, matchRequiredGeoTargetingItemsWithSystem,
      ]) &&
    !report) return false;
  return value['country'] === undefined || v.forbidden(report, 'country');
}

function matchRequiredGeoTargetingItemsWithSystem(value: v.Fields, report?: v.Report): boolean {
  if (value['system'] === undefined &&
    !v.missing(report, value, ['system']) &&
    !report) return false;
  return value['system'] === undefined ||
    checkMetroSystem(value['system'], report?.known(value, 'system'));
}

function matchRequiredGeoTargetingItemsOption(value: v.Fields, report?: v.Report): boolean {
  return value['system'] === undefined || v.forbidden(report, 'system');
}

function matchRequiredGeoTargetingItemsOption2(value: v.Fields, report?: v.Report): boolean {
  if (!v.jsonFields(value) && !report) return false;
  if (value['country'] !== undefined && !v.forbidden(report, 'country') && !report) return false;
  return value['system'] === undefined || v.forbidden(report, 'system');
}

function matchRequiredGeoTargetingItemsWithSystem2(value: v.Fields, report?: v.Report): boolean {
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

function matchSignalTargetingItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  if (value['targeting_mode'] !== undefined &&
    !(v.string(value['targeting_mode'], report?.known(value, 'targeting_mode')) &&
        v.member(value['targeting_mode'], choices2, report?.known(value, 'targeting_mode'))) &&
    !report) return false;
  return checkSignalTargeting(value, report);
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
        v.member(item, choices3, at); break;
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

function matchRequiredVendorMetricsItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let hasVendor = false;
  let hasMetricId = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'vendor': hasVendor = true; valid = checkBrandRef(item, at); break;
      case 'metric_id': hasMetricId = true; valid = checkVendorMetricId(item, at); break;
      default: valid = v.unexpected(at, ['vendor', 'metric_id']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return hasVendor ||
    hasMetricId ||
    v.unmatched(report, 'anyOf', value, [
      matchRequiredVendorMetricsItemsWithVendor, matchRequiredVendorMetricsItemsWithMetricId,
    ]);
}

function matchRequiredVendorMetricsItemsWithVendor(value: v.Fields, report?: v.Report): boolean {
  return value['vendor'] !== undefined || v.missing(report, value, ['vendor']);
}

function matchRequiredVendorMetricsItemsWithMetricId(value: v.Fields, report?: v.Report): boolean {
  return value['metric_id'] !== undefined || v.missing(report, value, ['metric_id']);
}

function matchKeywordsItems(value: unknown, report?: v.Report): boolean {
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
      case 'match_type': valid = checkMatchType(item, at); break;
      default: valid = v.unexpected(at, ['keyword', 'match_type']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['keyword']);
}
