import * as v from '../../support/validation.js';
import { checkAudienceEvidencePin } from '../core/audience-evidence-pin.js';
import { checkAudienceEvidenceRequirements } from '../core/audience-evidence-requirements.js';
import { checkBiddingPolicy } from '../core/bidding-policy.js';
import { checkBrandRef } from '../core/brand-ref.js';
import { checkCanonicalFormatKind } from '../core/canonical-format-kind.js';
import { checkCatalog } from '../core/catalog.js';
import { checkContext } from '../core/context.js';
import { checkCreativeAsset } from '../core/creative-asset.js';
import { checkCreativeAssignment } from '../core/creative-assignment.js';
import { checkDuration } from '../core/duration.js';
import { checkExt } from '../core/ext.js';
import { checkFormatId } from '../core/format-id.js';
import { checkFormatOptionRef } from '../core/format-option-ref.js';
import { checkMeasurementTerms } from '../core/measurement-terms.js';
import { checkOptimizationGoal } from '../core/optimization-goal.js';
import { checkPerformanceStandard } from '../core/performance-standard.js';
import { checkTargetingInput } from '../core/targeting-input.js';
import { checkVendorMetricId } from '../core/vendor-metric-id.js';
import {
  checkVersionEnvelopeAdcpMajorVersion,
  checkVersionEnvelopeAdcpVersion,
} from '../core/version-envelope.js';
import { checkAttributionMethodology } from '../enums/attribution-methodology.js';
import { checkAvailableMetric } from '../enums/available-metric.js';
import { checkCompletionSource } from '../enums/completion-source.js';
import { checkLiftDimension } from '../enums/lift-dimension.js';
import { checkPacing } from '../enums/pacing.js';
import { checkViewabilityStandard } from '../enums/viewability-standard.js';

const choices = /* @__PURE__ */ v.choices(['standard', 'vendor']);
const choices2 = /* @__PURE__ */ v.choices(['cost_per', 'per_ad_spend']);

export function checkPackageRequest(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasParams = false;
  let hasFormatKind = false;
  let hasBidding = false;
  let hasOptimizationGoals = false;
  let hasBidPrice = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'product_id': required++; valid = typeof item === 'string' || v.string(item, at); break;
      case 'pricing_option_id': required++; valid = typeof item === 'string' ||
        v.string(item, at); break;
      case 'format_ids': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkFormatId, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'format_option_refs': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkFormatOptionRef, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'format_kind': hasFormatKind = true; valid = checkCanonicalFormatKind(item, at); break;
      case 'params': hasParams = true; valid = v.object(item, at) && v.jsonFields(item); break;
      case 'budget': valid = v.number(item, at) && (item >= 0 || v.minimum(item, 0, at)); break;
      case 'min_spend_target': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'pacing': valid = checkPacing(item, at); break;
      case 'bid_price': hasBidPrice = true; valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'bidding': hasBidding = true; valid = checkBiddingPolicy(item, at); break;
      case 'impressions': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'daily_budget_cap': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'start_time': valid = matchStartTime(item, at); break;
      case 'end_time': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'paused': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'catalogs': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkCatalog, at); break;
      case 'optimization_goals': hasOptimizationGoals = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkOptimizationGoal, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'targeting_overlay': valid = checkTargetingInput(item, at); break;
      case 'audience_evidence_requirements': valid = checkAudienceEvidenceRequirements(item, at); break;
      case 'audience_evidence_pins': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkAudienceEvidencePin, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'measurement_terms': valid = checkMeasurementTerms(item, at); break;
      case 'performance_standards': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkPerformanceStandard, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'committed_metrics': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchCommittedMetricsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'creative_assignments': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkCreativeAssignment, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'creatives': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchCreativesItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.maxItems(item, 100, at); break;
      case 'agency_estimate_number': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 100, at); break;
      case 'context': valid = checkContext(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      case 'adcp_version': valid = checkVersionEnvelopeAdcpVersion(item, at); break;
      case 'adcp_major_version': valid = checkVersionEnvelopeAdcpMajorVersion(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 2 &&
    !v.missing(report, value, ['product_id', 'pricing_option_id']) &&
    !report) return false;
  if (hasParams &&
    !hasFormatKind &&
    !v.missing(report, value, ['format_kind'], 'params') &&
    !report) return false;
  if (hasBidding &&
    hasOptimizationGoals &&
    !matchOptimizationGoals(value['optimization_goals'], report?.known(value, 'optimization_goals')) &&
    !report) return false;
  if (hasFormatKind &&
    hasParams &&
    v.constant(value['format_kind'], 'image') &&
    !matchParams(value['params'], report?.known(value, 'params')) &&
    !report) return false;
  if (value['capability_ids'] !== undefined &&
    !v.forbidden(report, 'capability_ids') &&
    !report) return false;
  if (hasBidding &&
    hasBidPrice &&
    !v.forbidden(report, 'bidding', 'bid_price') &&
    !report) return false;
  return value['budget_cap_timezone'] === undefined || v.forbidden(report, 'budget_cap_timezone');
}

function matchStartTime(value: unknown, report?: v.Report): boolean {
  if (!v.string(value, report)) return false;
  if (!v.dateTime(value, report) && !report) return false;
  return !matchStartTimeExcluded(value) || v.excluded(report, 'equal to "asap"');
}

function matchStartTimeExcluded(value: unknown, report?: v.Report): boolean {
  return v.constant(value, 'asap', report);
}

function matchCommittedMetricsItems(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickCommittedMetricsItems(value, report);
}

function pickCommittedMetricsItems(value: v.Fields, report?: v.Report): boolean {
  const tag = value['scope'];
  switch (tag) {
    case 'standard': return matchCommittedMetricsItemsStandard(value, report);
    case 'vendor': return matchCommittedMetricsItemsVendor(value, report);
    default: return v.wrongTag(report, value, 'scope', choices);
  }
}

function matchCommittedMetricsItemsStandard(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'scope': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'standard', at); break;
      case 'metric_id': required++; valid = checkAvailableMetric(item, at); break;
      case 'qualifier': valid = matchQualifier(item, at); break;
      default: valid = v.unexpected(at, ['scope', 'metric_id', 'qualifier']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['scope', 'metric_id']);
}

function matchQualifier(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'viewability_standard': valid = checkViewabilityStandard(item, at); break;
      case 'completion_source': valid = checkCompletionSource(item, at); break;
      case 'attribution_methodology': valid = checkAttributionMethodology(item, at); break;
      case 'attribution_window': valid = checkDuration(item, at); break;
      case 'lift_dimension': valid = checkLiftDimension(item, at); break;
      default: valid = v.unexpected(at, [
        'viewability_standard', 'completion_source', 'attribution_methodology',
        'attribution_window', 'lift_dimension',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchCommittedMetricsItemsVendor(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'scope': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'vendor', at); break;
      case 'vendor': required++; valid = checkBrandRef(item, at); break;
      case 'metric_id': required++; valid = checkVendorMetricId(item, at); break;
      default: valid = v.unexpected(at, ['scope', 'vendor', 'metric_id']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 3 || v.missing(report, value, ['scope', 'vendor', 'metric_id']);
}

function matchCreativesItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  if (!checkCreativeAsset(value, report) && !report) return false;
  return value['localization'] === undefined || v.forbidden(report, 'localization');
}

function matchOptimizationGoals(value: unknown, report?: v.Report): boolean {
  if (!v.json(value) && !report) return false;
  return !matchOptimizationGoalsExcluded(value) ||
    v.excluded(report, 'that matches media-buy/package-request.json#/allOf/1/then/properties/optimization_goals/not');
}

function matchOptimizationGoalsExcluded(value: unknown, report?: v.Report): boolean {
  if (!v.json(value) && !report) return false;
  return !v.array(value) ||
    v.contains(value, matchOptimizationGoalsContains, [1], 'that matches media-buy/package-request.json#/allOf/1/then/properties/optimization_goals/not/contains', report);
}

function matchOptimizationGoalsContains(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    let required = 0;
    for (const key in value) {
      const item = value[key];
      if (item === undefined) continue;
      const at = report?.field(value, key);
      let valid = true;
      switch (key) {
        case 'target': required++; valid = matchTarget(item, at); break;
        default: if (v.json(item)) continue; return false;
      }
      if (at) at.declare();
      else if (valid === false) return false;
    }
    if (required !== 1 && !v.missing(report, value, ['target']) && !report) return false;
  } else if (!v.json(value)) return false;
  return true;
}

function matchTarget(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    let required = 0;
    for (const key in value) {
      const item = value[key];
      if (item === undefined) continue;
      const at = report?.field(value, key);
      let valid = true;
      switch (key) {
        case 'kind': required++; valid = v.member(item, choices2, at); break;
        default: if (v.json(item)) continue; return false;
      }
      if (at) at.declare();
      else if (valid === false) return false;
    }
    if (required !== 1 && !v.missing(report, value, ['kind']) && !report) return false;
  } else if (!v.json(value)) return false;
  return true;
}

function matchParams(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    if (value['width'] !== undefined &&
      value['height'] === undefined &&
      !v.missing(report, value, ['height'], 'width') &&
      !report) return false;
    if (value['height'] !== undefined &&
      value['width'] === undefined &&
      !v.missing(report, value, ['width'], 'height') &&
      !report) return false;
  }
  return v.json(value);
}
