import * as v from '../../support/validation.js';
import { checkEventType } from '../enums/event-type.js';
import { checkReachUnit } from '../enums/reach-unit.js';
import { checkAttributionWindow } from './attribution-window.js';
import { checkBrandRef } from './brand-ref.js';
import { checkDuration } from './duration.js';
import { checkVendorMetricId } from './vendor-metric-id.js';

const choices = /* @__PURE__ */ v.choices([
  'clicks', 'views', 'completed_views', 'viewed_seconds', 'attention_seconds', 'attention_score',
  'engagements', 'follows', 'saves', 'profile_visits', 'reach',
]);
const choices2 = /* @__PURE__ */ v.choices(['cost_per', 'threshold_rate']);
const choices3 = /* @__PURE__ */ v.choices(['cost_per', 'per_ad_spend', 'maximize_value']);
const choices4 = /* @__PURE__ */ v.choices(['metric', 'event', 'vendor_metric']);

export function checkOptimizationGoal(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickOptimizationGoal(value, report);
}

function pickOptimizationGoal(value: v.Fields, report?: v.Report): boolean {
  const tag = value['kind'];
  switch (tag) {
    case 'metric': return matchOptimizationGoalMetric(value, report);
    case 'event': return matchOptimizationGoalEvent(value, report);
    case 'vendor_metric': return matchOptimizationGoalVendorMetric(value, report);
    default: return v.wrongTag(report, value, 'kind', choices4);
  }
}

function matchOptimizationGoalMetric(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'kind': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'metric', at); break;
      case 'metric': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'reach_unit': valid = checkReachUnit(item, at); break;
      case 'target_frequency': valid = matchTargetFrequency(item, at); break;
      case 'view_duration_seconds': valid = v.number(item, at) &&
        v.exclusiveMinimum(item, 0, at); break;
      case 'target': valid = matchTarget(item, at); break;
      case 'priority': valid = v.integer(item, at) && (item >= 1 || v.minimum(item, 1, at)); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['kind', 'metric']);
}

function matchTargetFrequency(value: unknown, report?: v.Report): boolean {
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
      case 'window': required++; valid = checkDuration(item, at); break;
      case 'min': hasMin = true; valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'max': hasMax = true; valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 1 && !v.missing(report, value, ['window']) && !report) return false;
  return hasMin ||
    hasMax ||
    v.unmatched(report, 'anyOf', value, [
      matchTargetFrequencyWithMin, matchTargetFrequencyWithMax,
    ]);
}

function matchTargetFrequencyWithMin(value: v.Fields, report?: v.Report): boolean {
  return value['min'] !== undefined || v.missing(report, value, ['min']);
}

function matchTargetFrequencyWithMax(value: v.Fields, report?: v.Report): boolean {
  return value['max'] !== undefined || v.missing(report, value, ['max']);
}

function matchTarget(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickTarget(value, report);
}

function pickTarget(value: v.Fields, report?: v.Report): boolean {
  const tag = value['kind'];
  switch (tag) {
    case 'cost_per': return matchTargetCostPer(value, report);
    case 'threshold_rate': return matchTargetThresholdRate(value, report);
    default: return v.wrongTag(report, value, 'kind', choices2);
  }
}

function matchTargetCostPer(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'kind': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'cost_per', at); break;
      case 'value': required++; valid = v.number(item, at) &&
        v.exclusiveMinimum(item, 0, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['kind', 'value']);
}

function matchTargetThresholdRate(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'kind': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'threshold_rate', at); break;
      case 'value': required++; valid = v.number(item, at) &&
        v.exclusiveMinimum(item, 0, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['kind', 'value']);
}

function matchOptimizationGoalEvent(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'kind': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'event', at); break;
      case 'event_sources': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchEventSourcesItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'target': valid = matchTarget2(item, at); break;
      case 'attribution_window': valid = checkAttributionWindow(item, at); break;
      case 'priority': valid = v.integer(item, at) && (item >= 1 || v.minimum(item, 1, at)); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['kind', 'event_sources']);
}

function matchEventSourcesItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'event_source_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'event_type': required++; valid = checkEventType(item, at); break;
      case 'custom_event_name': valid = typeof item === 'string' || v.string(item, at); break;
      case 'value_field': valid = typeof item === 'string' || v.string(item, at); break;
      case 'value_factor': valid = v.number(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['event_source_id', 'event_type']);
}

function matchTarget2(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickTarget2(value, report);
}

function pickTarget2(value: v.Fields, report?: v.Report): boolean {
  const tag = value['kind'];
  switch (tag) {
    case 'cost_per': return matchTargetCostPer(value, report);
    case 'per_ad_spend': return matchTargetPerAdSpend(value, report);
    case 'maximize_value': return matchTargetMaximizeValue(value, report);
    default: return v.wrongTag(report, value, 'kind', choices3);
  }
}

function matchTargetPerAdSpend(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'kind': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'per_ad_spend', at); break;
      case 'value': required++; valid = v.number(item, at) &&
        v.exclusiveMinimum(item, 0, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['kind', 'value']);
}

function matchTargetMaximizeValue(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'kind': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'maximize_value', at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['kind']);
}

function matchOptimizationGoalVendorMetric(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'kind': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'vendor_metric', at); break;
      case 'vendor': required++; valid = checkBrandRef(item, at); break;
      case 'metric_id': required++; valid = checkVendorMetricId(item, at); break;
      case 'target': valid = matchTarget(item, at); break;
      case 'priority': valid = v.integer(item, at) && (item >= 1 || v.minimum(item, 1, at)); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 3 || v.missing(report, value, ['kind', 'vendor', 'metric_id']);
}
