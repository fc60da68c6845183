import * as v from '../../support/validation.js';
import { checkFeedbackSource } from '../enums/feedback-source.js';
import { checkMetricType } from '../enums/metric-type.js';
import { checkPerformanceBaseline } from '../enums/performance-baseline.js';
import { checkBrandRef } from './brand-ref.js';
import { checkDatetimeRange } from './datetime-range.js';
import { checkPerformanceFeedbackMetric } from './performance-feedback-metric.js';

export function checkPerformanceFeedbackAssertion(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasMethodology = false;
  let hasProducer = false;
  let hasMethodologyVersion = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'media_buy_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'measurement_period': required++; valid = checkDatetimeRange(item, at); break;
      case 'performance_index': required++; valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'package_id': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'creative_id': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'baseline': valid = checkPerformanceBaseline(item, at); break;
      case 'metric': valid = checkPerformanceFeedbackMetric(item, at); break;
      case 'metric_type': valid = checkMetricType(item, at); break;
      case 'producer': hasProducer = true; valid = checkBrandRef(item, at); break;
      case 'vendor': valid = checkBrandRef(item, at); break;
      case 'feedback_source': valid = checkFeedbackSource(item, at); break;
      case 'methodology': hasMethodology = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 100, at); break;
      case 'methodology_version': hasMethodologyVersion = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 100, at); break;
      case 'study_ref': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 255, at); break;
      case 'evidence': valid = matchEvidence(item, at); break;
      case 'evidence_ref': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'as_of': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'final': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'supersedes_feedback_id': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 3 &&
    !v.missing(report, value, ['media_buy_id', 'measurement_period', 'performance_index']) &&
    !report) return false;
  if (hasMethodology &&
    !hasProducer &&
    !v.missing(report, value, ['producer'], 'methodology') &&
    !report) return false;
  return !hasMethodologyVersion ||
    hasProducer ||
    v.missing(report, value, ['producer'], 'methodology_version');
}

function matchEvidence(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'sample_size': valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'confidence_interval': valid = matchConfidenceInterval(item, at); break;
      default: valid = v.unexpected(at, ['sample_size', 'confidence_interval']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchConfidenceInterval(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'lower': required++; valid = v.number(item, at); break;
      case 'upper': required++; valid = v.number(item, at); break;
      case 'level': required++; valid = v.number(item, at) &&
        v.exclusiveMinimum(item, 0, at) &&
        v.exclusiveMaximum(item, 1, at); break;
      default: valid = v.unexpected(at, ['lower', 'upper', 'level']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 3 || v.missing(report, value, ['lower', 'upper', 'level']);
}
