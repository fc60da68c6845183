import * as v from '../../support/validation.js';
import { checkAttributionMethodology } from '../enums/attribution-methodology.js';
import { checkAvailableMetric } from '../enums/available-metric.js';
import { checkCompletionSource } from '../enums/completion-source.js';
import { checkLiftDimension } from '../enums/lift-dimension.js';
import { checkViewabilityStandard } from '../enums/viewability-standard.js';
import { checkBrandRef } from './brand-ref.js';
import { checkDuration } from './duration.js';
import { checkVendorMetricId } from './vendor-metric-id.js';

const choices = /* @__PURE__ */ v.choices(['standard', 'vendor']);

export function checkPerformanceFeedbackMetric(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickPerformanceFeedbackMetric(value, report);
}

function pickPerformanceFeedbackMetric(value: v.Fields, report?: v.Report): boolean {
  const tag = value['scope'];
  switch (tag) {
    case 'standard': return matchPerformanceFeedbackMetricStandard(value, report);
    case 'vendor': return matchPerformanceFeedbackMetricVendor(value, report);
    default: return v.wrongTag(report, value, 'scope', choices);
  }
}

function matchPerformanceFeedbackMetricStandard(value: v.Fields, report?: v.Report): boolean {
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

function matchPerformanceFeedbackMetricVendor(value: v.Fields, report?: v.Report): boolean {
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
