import * as v from '../../support/validation.js';
import { checkAvailableMetric } from '../enums/available-metric.js';
import { checkBrandKey } from './brand-key.js';
import { checkCanonicalMetricQualifier } from './canonical-metric-qualifier.js';
import { checkVendorMetricId } from './vendor-metric-id.js';

const choices = /* @__PURE__ */ v.choices(['standard', 'vendor']);

export function checkCanonicalReportingCommitment(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickCanonicalReportingCommitment(value, report);
}

function pickCanonicalReportingCommitment(value: v.Fields, report?: v.Report): boolean {
  const tag = value['scope'];
  switch (tag) {
    case 'standard': return matchCanonicalReportingCommitmentStandard(value, report);
    case 'vendor': return matchCanonicalReportingCommitmentVendor(value, report);
    default: return v.wrongTag(report, value, 'scope', choices);
  }
}

function matchCanonicalReportingCommitmentStandard(value: v.Fields, report?: v.Report): boolean {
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
      case 'qualifier': valid = checkCanonicalMetricQualifier(item, at); break;
      case 'effective_at': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      default: valid = v.unexpected(at, ['scope', 'metric_id', 'qualifier', 'effective_at']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['scope', 'metric_id']);
}

function matchCanonicalReportingCommitmentVendor(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'scope': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'vendor', at); break;
      case 'vendor': required++; valid = checkBrandKey(item, at); break;
      case 'metric_id': required++; valid = checkVendorMetricId(item, at); break;
      case 'qualifier': valid = checkCanonicalMetricQualifier(item, at); break;
      case 'effective_at': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      default: valid = v.unexpected(at, [
        'scope', 'vendor', 'metric_id', 'qualifier', 'effective_at',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 3 || v.missing(report, value, ['scope', 'vendor', 'metric_id']);
}
