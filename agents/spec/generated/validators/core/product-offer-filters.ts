import * as v from '../../support/validation.js';
import { checkAudioDistributionType } from '../enums/audio-distribution-type.js';
import { checkAvailableMetric } from '../enums/available-metric.js';
import { checkChannels } from '../enums/channels.js';
import { checkDeliveryType } from '../enums/delivery-type.js';
import { checkExclusivity } from '../enums/exclusivity.js';
import { checkPerformanceStandardMetric } from '../enums/performance-standard-metric.js';
import { checkPricingStructure } from '../enums/pricing-structure.js';
import { checkResponseType } from '../enums/response-type.js';
import { checkSocialPlacementSurface } from '../enums/social-placement-surface.js';
import { checkSponsoredPlacementType } from '../enums/sponsored-placement-type.js';
import { checkVideoPlacementType } from '../enums/video-placement-type.js';
import { checkViewabilityStandard } from '../enums/viewability-standard.js';
import { checkBrandKey } from './brand-key.js';
import { checkBudgetRange } from './budget-range.js';
import { checkCanonicalFormatKind } from './canonical-format-kind.js';
import { checkCanonicalMediaBuyFeatures } from './canonical-media-buy-features.js';
import { checkExt } from './ext.js';
import { checkFormatOptionRef } from './format-option-ref.js';
import { checkProductAudienceEvidenceRequirements } from './product-audience-evidence-requirements.js';
import { checkPropertyListRef } from './property-list-ref.js';
import { checkVendorMetricId } from './vendor-metric-id.js';

const pattern = /^[A-Z]{3}$/u;
const pattern2 = /^[A-Z]{2}$/u;

export function checkProductOfferFilters(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let hasAvailabilityHorizon = false;
  let hasStartDate = false;
  let hasEndDate = false;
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
      case 'start_date': hasStartDate = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.date(item, at); break;
      case 'end_date': hasEndDate = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.date(item, at); break;
      case 'availability_horizon': hasAvailabilityHorizon = true; valid = matchAvailabilityHorizon(item, at); break;
      case 'budget_range': valid = checkBudgetRange(item, at); break;
      case 'countries': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchCountriesItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'property_list': valid = checkPropertyListRef(item, at); break;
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
      case 'trusted_match': valid = matchTrustedMatch(item, at); break;
      case 'required_features': valid = checkCanonicalMediaBuyFeatures(item, at); break;
      case 'required_performance_standards': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchRequiredPerformanceStandardsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'required_metrics': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkAvailableMetric, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'required_vendor_metrics': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchRequiredVendorMetricsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'audience_evidence_requirements': valid = checkProductAudienceEvidenceRequirements(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      default: valid = v.unexpected(at, [
        'delivery_type', 'exclusivity', 'is_fixed_price', 'pricing_structures',
        'pricing_currencies', 'format_kinds', 'format_option_refs', 'standard_formats_only',
        'min_exposures', 'start_date', 'end_date', 'availability_horizon', 'budget_range',
        'countries', 'property_list', 'channels', 'video_placement_types',
        'audio_distribution_types', 'sponsored_placement_types', 'social_placement_surfaces',
        'trusted_match', 'required_features', 'required_performance_standards', 'required_metrics',
        'required_vendor_metrics', 'audience_evidence_requirements', 'ext',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (hasAvailabilityHorizon &&
    hasStartDate &&
    !v.forbidden(report, 'availability_horizon', 'start_date') &&
    !report) return false;
  return !hasAvailabilityHorizon ||
    !hasEndDate ||
    v.forbidden(report, 'availability_horizon', 'end_date');
}

function matchPricingCurrenciesItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.pattern(value, pattern, report);
}

function matchAvailabilityHorizon(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'start_time': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'end_time': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      default: valid = v.unexpected(at, ['start_time', 'end_time']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['start_time', 'end_time']);
}

function matchCountriesItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.pattern(value, pattern2, report);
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

function matchRequiredPerformanceStandardsItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'metric': required++; valid = checkPerformanceStandardMetric(item, at); break;
      case 'threshold': required++; valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)) &&
        v.maximum(item, 1, at); break;
      case 'vendor': required++; valid = checkBrandKey(item, at); break;
      case 'standard': valid = checkViewabilityStandard(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 3 || v.missing(report, value, ['metric', 'threshold', 'vendor']);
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
      case 'vendor': hasVendor = true; valid = checkBrandKey(item, at); break;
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
