import * as v from '../../support/validation.js';
import { checkCanonicalAccountRef } from '../core/canonical-account-ref.js';
import { checkContext } from '../core/context.js';
import { checkExt } from '../core/ext.js';
import { checkOpportunityContext } from '../core/opportunity-context.js';
import { checkPushNotificationConfig } from '../core/push-notification-config.js';
import { checkReportingWebhook } from '../core/reporting-webhook.js';
import {
  checkVersionEnvelopeAdcpMajorVersion,
  checkVersionEnvelopeAdcpVersion,
} from '../core/version-envelope.js';

const pattern = /^[A-Za-z0-9_.:-]*$/u;
const pattern2 = /^sha256:[A-Za-z0-9_-]{43}$/u;
const pattern3 = /^[A-Z]{3}$/u;
const pattern4 = /\S/u;

export function checkAcceptProposalRequest(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'idempotency_key': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 16, at) &&
        v.maxLength(item, 255, at) &&
        v.countedPattern(item, pattern, 16, 255, at); break;
      case 'account': required++; valid = checkCanonicalAccountRef(item, at); break;
      case 'proposal_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'proposal_terms_digest': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern2, at); break;
      case 'adcp_version': valid = checkVersionEnvelopeAdcpVersion(item, at); break;
      case 'adcp_major_version': valid = checkVersionEnvelopeAdcpMajorVersion(item, at); break;
      case 'total_budget': valid = matchTotalBudget(item, at); break;
      case 'daily_budget_cap': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'budget_cap_timezone': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'io_acceptance': valid = matchIoAcceptance(item, at); break;
      case 'purchase_order_ref': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 255, at); break;
      case 'governance_context': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 4096, at); break;
      case 'push_notification_config': valid = checkPushNotificationConfig(item, at); break;
      case 'reporting_webhook': valid = checkReportingWebhook(item, at); break;
      case 'opportunity': valid = v.object(item, at) &&
        checkOpportunityContext(item, at) &&
        matchOpportunityRuleClosed(item, at); break;
      case 'context': valid = checkContext(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      case 'name': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 255, at) &&
        v.pattern(item, pattern4, at); break;
      default: valid = v.unexpected(at, [
        'adcp_version', 'adcp_major_version', 'idempotency_key', 'account', 'proposal_id',
        'proposal_terms_digest', 'total_budget', 'daily_budget_cap', 'budget_cap_timezone',
        'io_acceptance', 'purchase_order_ref', 'governance_context', 'push_notification_config',
        'reporting_webhook', 'opportunity', 'context', 'ext', 'name',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 4 &&
    !v.missing(report, value, [
        'idempotency_key', 'account', 'proposal_id', 'proposal_terms_digest',
      ]) &&
    !report) return false;
  if (value['packages'] !== undefined && !v.forbidden(report, 'packages') && !report) return false;
  if (value['purchases'] !== undefined &&
    !v.forbidden(report, 'purchases') &&
    !report) return false;
  if (value['creatives'] !== undefined &&
    !v.forbidden(report, 'creatives') &&
    !report) return false;
  return value['creative_assignments'] === undefined || v.forbidden(report, 'creative_assignments');
}

function matchTotalBudget(value: unknown, report?: v.Report): boolean {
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
        v.pattern(item, pattern3, at); break;
      default: valid = v.unexpected(at, ['amount', 'currency']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['amount', 'currency']);
}

function matchIoAcceptance(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'io_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'accepted_at': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'signatory': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 250, at); break;
      case 'signature_id': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      default: valid = v.unexpected(at, ['io_id', 'accepted_at', 'signatory', 'signature_id']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 3 || v.missing(report, value, ['io_id', 'accepted_at', 'signatory']);
}

function matchOpportunityRuleClosed(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    for (const key in value) {
      const item = value[key];
      if (item === undefined) continue;
      const at = report?.field(value, key);
      let valid = true;
      switch (key) {
        case 'status': valid = v.constant(item, 'closed', at); break;
        default: if (v.json(item)) continue; return false;
      }
      if (at) at.declare();
      else if (valid === false) return false;
    }
  } else if (!v.json(value)) return false;
  return !matchOpportunityConditionClosed(value) ||
    matchOpportunityConsequenceAcceptedWithSell(value, report);
}

function matchOpportunityConditionClosed(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    let required = 0;
    for (const key in value) {
      const item = value[key];
      if (item === undefined) continue;
      const at = report?.field(value, key);
      let valid = true;
      switch (key) {
        case 'status': required++; valid = v.constant(item, 'closed', at); break;
        default: if (v.json(item)) continue; return false;
      }
      if (at) at.declare();
      else if (valid === false) return false;
    }
    if (required !== 1 && !v.missing(report, value, ['status']) && !report) return false;
  } else if (!v.json(value)) return false;
  return true;
}

function matchOpportunityConsequenceAcceptedWithSell(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    for (const key in value) {
      const item = value[key];
      if (item === undefined) continue;
      const at = report?.field(value, key);
      let valid = true;
      switch (key) {
        case 'close_reason': valid = v.constant(item, 'accepted_with_seller', at); break;
        default: if (v.json(item)) continue; return false;
      }
      if (at) at.declare();
      else if (valid === false) return false;
    }
  } else if (!v.json(value)) return false;
  return true;
}
