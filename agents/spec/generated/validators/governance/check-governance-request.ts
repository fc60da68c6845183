import * as v from '../../support/validation.js';
import { checkAttestationReference } from '../core/attestation-reference.js';
import { checkBusinessEntity } from '../core/business-entity.js';
import { checkCanonicalProposal } from '../core/canonical-proposal.js';
import { checkContext } from '../core/context.js';
import { checkExt } from '../core/ext.js';
import { checkPlannedDelivery } from '../core/planned-delivery.js';
import {
  checkVersionEnvelopeAdcpMajorVersion,
  checkVersionEnvelopeAdcpVersion,
} from '../core/version-envelope.js';
import { checkGovernancePhase } from '../enums/governance-phase.js';
import { checkPurchaseType } from '../enums/purchase-type.js';

const pattern = /^[A-Z]{3}$/u;
const pattern2 = /* @__PURE__ */ v.expression('^[\\x20-\\x7E]+$', 'u');
const pattern3 = /^[A-Za-z0-9_.:-]+$/u;
const pattern4 = /^sha256:[a-f0-9]{64}$/u;
const choices = /* @__PURE__ */ v.choices(['ahead', 'on_track', 'behind']);
const choices2 = /* @__PURE__ */ v.choices(['census', 'platform', 'custom']);
const pattern5 = /^[a-z_]+:.+$/u;
const choices3 = /* @__PURE__ */ v.choices([
  'update_media_buy', 'buy_products', 'accept_proposal', 'control_media_buy', 'acquire_rights',
  'update_rights', 'activate_signal', 'build_creative',
]);
const choices4 = /* @__PURE__ */ v.choices(['modification', 'delivery']);

export function checkCheckGovernanceRequest(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasPlanId = false;
  let hasGovernanceContext = false;
  let hasTool = false;
  let hasPayload = false;
  let hasConsultationContext = false;
  let hasProposedCommitment = false;
  let hasProposal = false;
  let hasExecutionCommitment = false;
  let hasPlannedDelivery = false;
  let hasDeliveryMetrics = false;
  let hasPhase = false;
  let hasRuntimeAttestations = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'caller': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'plan_id': hasPlanId = true; valid = typeof item === 'string' ||
        v.string(item, at); break;
      case 'purchase_type': valid = checkPurchaseType(item, at); break;
      case 'target_agent': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'proposed_commitment': hasProposedCommitment = true; valid = matchProposedCommitment(item, at); break;
      case 'execution_commitment': hasExecutionCommitment = true; valid = matchProposedCommitment(item, at); break;
      case 'tool': hasTool = true; valid = typeof item === 'string' || v.string(item, at); break;
      case 'payload': hasPayload = true; valid = v.object(item, at) && v.jsonFields(item); break;
      case 'proposal': hasProposal = true; valid = checkCanonicalProposal(item, at); break;
      case 'governance_context': hasGovernanceContext = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 4096, at) &&
        v.pattern(item, pattern2, at); break;
      case 'consultation_context': hasConsultationContext = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 255, at) &&
        v.pattern(item, pattern3, at); break;
      case 'phase': hasPhase = true; valid = checkGovernancePhase(item, at); break;
      case 'planned_delivery': hasPlannedDelivery = true; valid = checkPlannedDelivery(item, at); break;
      case 'delivery_metrics': hasDeliveryMetrics = true; valid = matchDeliveryMetrics(item, at); break;
      case 'modification_summary': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 1000, at); break;
      case 'runtime_attestations': hasRuntimeAttestations = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchRuntimeAttestationsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.maxItems(item, 10, at); break;
      case 'invoice_recipient': valid = checkBusinessEntity(item, at); break;
      case 'context': valid = checkContext(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      case 'adcp_version': valid = checkVersionEnvelopeAdcpVersion(item, at); break;
      case 'adcp_major_version': valid = checkVersionEnvelopeAdcpMajorVersion(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 1 && !v.missing(report, value, ['caller']) && !report) return false;
  if (!hasPlanId &&
    !(hasGovernanceContext && matchCheckGovernanceRequestOption(value)) &&
    !v.unmatched(report, 'anyOf', value, [
        matchCheckGovernanceRequestWithPlanId, matchCheckGovernanceRequestOption,
      ]) &&
    !report) return false;
  if (hasTool &&
    !matchCheckGovernanceRequestConsequenceWithPlanId(value, report) &&
    !report) return false;
  if (hasPayload &&
    !matchCheckGovernanceRequestConsequenceWithPlanId2(value, report) &&
    !report) return false;
  if (hasConsultationContext &&
    !matchCheckGovernanceRequestConsequenceWithPlanId3(value, report) &&
    !report) return false;
  if (hasProposedCommitment &&
    !matchCheckGovernanceRequestConsequenceWithPlanId3(value, report) &&
    !report) return false;
  if (hasProposal &&
    !matchCheckGovernanceRequestConsequenceAcceptProposal(value, report) &&
    !report) return false;
  if (hasExecutionCommitment &&
    !matchCheckGovernanceRequestConsequenceWithGovernanceCo(value, report) &&
    !report) return false;
  if (hasTool &&
    hasPayload &&
    v.member(value['tool'], choices3) &&
    !hasProposedCommitment &&
    !v.missing(report, value, ['proposed_commitment']) &&
    !report) return false;
  if (hasTool &&
    hasPayload &&
    v.constant(value['tool'], 'accept_proposal') &&
    !hasProposal &&
    !v.missing(report, value, ['proposal']) &&
    !report) return false;
  if (!(!hasPlannedDelivery && !hasDeliveryMetrics) &&
    !hasGovernanceContext &&
    !v.missing(report, value, ['governance_context']) &&
    !report) return false;
  if (hasPlannedDelivery &&
    matchPlannedDelivery(value['planned_delivery']) &&
    !matchPlannedDelivery2(value['planned_delivery'], report?.known(value, 'planned_delivery')) &&
    !report) return false;
  if (hasDeliveryMetrics &&
    !(hasGovernanceContext && hasPlannedDelivery) &&
    !v.missing(report, value, ['governance_context', 'planned_delivery']) &&
    !report) return false;
  if (hasPlannedDelivery &&
    ((hasPhase && v.member(value['phase'], choices4)) ||
      (value['governance_phase'] !== undefined && v.member(value['governance_phase'], choices4))) &&
    !matchPlannedDelivery3(value['planned_delivery'], report?.known(value, 'planned_delivery')) &&
    !report) return false;
  if (!(!(hasPhase && v.constant(value['phase'], 'delivery')) &&
        !(value['governance_phase'] !== undefined &&
            v.constant(value['governance_phase'], 'delivery'))) &&
    !matchCheckGovernanceRequestConsequenceWithGovernanceCo2(value, report) &&
    !report) return false;
  if ((hasTool || hasPayload) &&
    (hasPlannedDelivery || hasDeliveryMetrics) &&
    !v.excluded(report, 'that matches governance/check-governance-request.json#/allOf/15/not') &&
    !report) return false;
  return !hasRuntimeAttestations ||
    matchCheckGovernanceRequestConsequenceSignalActivation(value, report);
}

function matchProposedCommitment(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'amount': required++; valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'currency': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      default: valid = v.unexpected(at, ['amount', 'currency']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['amount', 'currency']);
}

function matchDeliveryMetrics(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'reporting_period': required++; valid = matchReportingPeriod(item, at); break;
      case 'statement_id': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 255, at); break;
      case 'statement_digest': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern4, at); break;
      case 'sequence': valid = v.integer(item, at) && (item >= 1 || v.minimum(item, 1, at)); break;
      case 'issued_at': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'spend': valid = v.number(item, at) && (item >= 0 || v.minimum(item, 0, at)); break;
      case 'cumulative_spend': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'currency': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      case 'impressions': valid = v.integer(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'cumulative_impressions': valid = v.integer(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'geo_distribution': valid = matchGeoDistribution(item, at); break;
      case 'channel_distribution': valid = matchGeoDistribution(item, at); break;
      case 'pacing': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'audience_distribution': valid = matchAudienceDistribution(item, at); break;
      default: valid = v.unexpected(at, [
        'statement_id', 'statement_digest', 'sequence', 'issued_at', 'reporting_period', 'spend',
        'cumulative_spend', 'currency', 'impressions', 'cumulative_impressions', 'geo_distribution',
        'channel_distribution', 'pacing', 'audience_distribution',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['reporting_period']);
}

function matchReportingPeriod(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'start': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'end': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      default: valid = v.unexpected(at, ['start', 'end']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['start', 'end']);
}

function matchGeoDistribution(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    const valid = v.number(item, at) &&
      (item >= 0 || v.minimum(item, 0, at)) &&
      v.maximum(item, 100, at);
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchAudienceDistribution(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'baseline': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices2, at); break;
      case 'indices': required++; valid = matchIndices(item, at); break;
      case 'baseline_description': valid = typeof item === 'string' || v.string(item, at); break;
      case 'cumulative_indices': valid = matchIndices(item, at); break;
      default: valid = v.unexpected(at, [
        'baseline', 'baseline_description', 'indices', 'cumulative_indices',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['baseline', 'indices']);
}

function matchIndices(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    const valid = v.number(item, at) && (item >= 0 || v.minimum(item, 0, at));
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return v.propertyNames(value, matchIndicesPropertyNames, report);
}

function matchIndicesPropertyNames(value: unknown, report?: v.Report): boolean {
  if (!v.json(value) && !report) return false;
  return !v.string(value) || v.pattern(value, pattern5, report);
}

function matchRuntimeAttestationsItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  if (value['subject'] !== undefined &&
    !matchSubject(value['subject'], report?.known(value, 'subject')) &&
    !report) return false;
  return checkAttestationReference(value, report);
}

function matchSubject(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'resource', at); break;
      case 'resource_type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'https://adcontextprotocol.org/claims/subjects/signal', at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['type', 'resource_type']);
}

function matchCheckGovernanceRequestOption(value: v.Fields, report?: v.Report): boolean {
  if (value['governance_context'] === undefined &&
    !v.missing(report, value, ['governance_context']) &&
    !report) return false;
  return value['planned_delivery'] !== undefined ||
    value['delivery_metrics'] !== undefined ||
    v.unmatched(report, 'anyOf', value, [
      matchCheckGovernanceRequestWithPlannedDelivery,
      matchCheckGovernanceRequestWithDeliveryMetrics,
    ]);
}

function matchCheckGovernanceRequestWithPlannedDelivery(value: v.Fields, report?: v.Report): boolean {
  return value['planned_delivery'] !== undefined || v.missing(report, value, ['planned_delivery']);
}

function matchCheckGovernanceRequestWithDeliveryMetrics(value: v.Fields, report?: v.Report): boolean {
  return value['delivery_metrics'] !== undefined || v.missing(report, value, ['delivery_metrics']);
}

function matchCheckGovernanceRequestWithPlanId(value: v.Fields, report?: v.Report): boolean {
  return value['plan_id'] !== undefined || v.missing(report, value, ['plan_id']);
}

function matchCheckGovernanceRequestConsequenceWithPlanId(value: v.Fields, report?: v.Report): boolean {
  if (!(value['plan_id'] !== undefined &&
        value['payload'] !== undefined &&
        value['target_agent'] !== undefined) &&
    !v.missing(report, value, ['plan_id', 'payload', 'target_agent']) &&
    !report) return false;
  return value['governance_context'] === undefined || v.forbidden(report, 'governance_context');
}

function matchCheckGovernanceRequestConsequenceWithPlanId2(value: v.Fields, report?: v.Report): boolean {
  if (!(value['plan_id'] !== undefined &&
        value['tool'] !== undefined &&
        value['target_agent'] !== undefined) &&
    !v.missing(report, value, ['plan_id', 'tool', 'target_agent']) &&
    !report) return false;
  return value['governance_context'] === undefined || v.forbidden(report, 'governance_context');
}

function matchCheckGovernanceRequestConsequenceWithPlanId3(value: v.Fields, report?: v.Report): boolean {
  if (!(value['plan_id'] !== undefined &&
        value['tool'] !== undefined &&
        value['payload'] !== undefined) &&
    !v.missing(report, value, ['plan_id', 'tool', 'payload']) &&
    !report) return false;
  if (value['governance_context'] !== undefined &&
    !v.forbidden(report, 'governance_context') &&
    !report) return false;
  if (value['planned_delivery'] !== undefined &&
    !v.forbidden(report, 'planned_delivery') &&
    !report) return false;
  return value['delivery_metrics'] === undefined || v.forbidden(report, 'delivery_metrics');
}

function matchCheckGovernanceRequestConsequenceAcceptProposal(value: v.Fields, report?: v.Report): boolean {
  if (!(value['plan_id'] !== undefined &&
        value['tool'] !== undefined &&
        value['payload'] !== undefined &&
        value['target_agent'] !== undefined) &&
    !v.missing(report, value, ['plan_id', 'tool', 'payload', 'target_agent']) &&
    !report) return false;
  return value['tool'] === undefined ||
    v.constant(value['tool'], 'accept_proposal', report?.known(value, 'tool'));
}

function matchCheckGovernanceRequestConsequenceWithGovernanceCo(value: v.Fields, report?: v.Report): boolean {
  if (!(value['governance_context'] !== undefined && value['planned_delivery'] !== undefined) &&
    !v.missing(report, value, ['governance_context', 'planned_delivery']) &&
    !report) return false;
  if (value['tool'] !== undefined && !v.forbidden(report, 'tool') && !report) return false;
  if (value['payload'] !== undefined && !v.forbidden(report, 'payload') && !report) return false;
  return value['proposed_commitment'] === undefined || v.forbidden(report, 'proposed_commitment');
}

function matchPlannedDelivery(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    if (value['total_budget'] === undefined &&
      !v.missing(report, value, ['total_budget']) &&
      !report) return false;
  }
  return v.json(value);
}

function matchPlannedDelivery2(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    if (value['currency'] === undefined &&
      !v.missing(report, value, ['currency']) &&
      !report) return false;
  }
  return v.json(value);
}

function matchPlannedDelivery3(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    if (value['media_buy_id'] === undefined &&
      !v.missing(report, value, ['media_buy_id']) &&
      !report) return false;
  }
  return v.json(value);
}

function matchCheckGovernanceRequestConsequenceWithGovernanceCo2(value: v.Fields, report?: v.Report): boolean {
  if (!(value['governance_context'] !== undefined &&
        value['planned_delivery'] !== undefined &&
        value['delivery_metrics'] !== undefined) &&
    !v.missing(report, value, ['governance_context', 'planned_delivery', 'delivery_metrics']) &&
    !report) return false;
  return value['delivery_metrics'] === undefined ||
    matchDeliveryMetrics2(value['delivery_metrics'], report?.known(value, 'delivery_metrics'));
}

function matchDeliveryMetrics2(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    if (!(value['statement_id'] !== undefined &&
          value['statement_digest'] !== undefined &&
          value['sequence'] !== undefined &&
          value['issued_at'] !== undefined &&
          value['reporting_period'] !== undefined &&
          value['cumulative_spend'] !== undefined &&
          value['currency'] !== undefined) &&
      !v.missing(report, value, [
          'statement_id', 'statement_digest', 'sequence', 'issued_at', 'reporting_period',
          'cumulative_spend', 'currency',
        ]) &&
      !report) return false;
  }
  return v.json(value);
}

function matchCheckGovernanceRequestConsequenceSignalActivation(value: v.Fields, report?: v.Report): boolean {
  if (!(value['purchase_type'] !== undefined &&
        value['tool'] !== undefined &&
        value['payload'] !== undefined) &&
    !v.missing(report, value, ['purchase_type', 'tool', 'payload']) &&
    !report) return false;
  if (value['purchase_type'] !== undefined &&
    !(v.string(value['purchase_type'], report?.known(value, 'purchase_type')) &&
        v.constant(value['purchase_type'], 'signal_activation', report?.known(value, 'purchase_type'))) &&
    !report) return false;
  if (value['tool'] !== undefined &&
    !(v.string(value['tool'], report?.known(value, 'tool')) &&
        v.constant(value['tool'], 'activate_signal', report?.known(value, 'tool'))) &&
    !report) return false;
  return value['payload'] === undefined ||
    matchPayload(value['payload'], report?.known(value, 'payload'));
}

function matchPayload(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'action': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'activate', at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}
