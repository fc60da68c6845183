import * as v from '../../support/validation.js';
import { checkBrandKey } from '../core/brand-key.js';
import { checkCanonicalAccountRef } from '../core/canonical-account-ref.js';
import { checkContext } from '../core/context.js';
import { checkOpportunityContext } from '../core/opportunity-context.js';
import { checkPushNotificationConfig } from '../core/push-notification-config.js';
import {
  checkVersionEnvelopeAdcpMajorVersion,
  checkVersionEnvelopeAdcpVersion,
} from '../core/version-envelope.js';
import { checkProductDiscoveryCriteria } from './product-discovery-criteria.js';

const pattern = /^[A-Za-z0-9_.:-]*$/u;

export function checkRequestProposalsRequest(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasAccount = false;
  let hasBrand = false;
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
      case 'brief': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'adcp_version': valid = checkVersionEnvelopeAdcpVersion(item, at); break;
      case 'adcp_major_version': valid = checkVersionEnvelopeAdcpMajorVersion(item, at); break;
      case 'context_id': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'context': valid = checkContext(item, at); break;
      case 'governance_context': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 4096, at); break;
      case 'push_notification_config': valid = checkPushNotificationConfig(item, at); break;
      case 'account': hasAccount = true; valid = checkCanonicalAccountRef(item, at); break;
      case 'brand': hasBrand = true; valid = checkBrandKey(item, at); break;
      case 'criteria': valid = checkProductDiscoveryCriteria(item, at); break;
      case 'opportunity': valid = v.object(item, at) &&
        checkOpportunityContext(item, at) &&
        matchOpportunityRuleOpen(item, at); break;
      default: valid = v.unexpected(at, [
        'adcp_version', 'adcp_major_version', 'context_id', 'context', 'governance_context',
        'push_notification_config', 'idempotency_key', 'account', 'brand', 'brief', 'criteria',
        'opportunity',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 2 &&
    !v.missing(report, value, ['idempotency_key', 'brief']) &&
    !report) return false;
  if (hasAccount &&
    hasBrand &&
    matchAccount(value['account']) &&
    !v.excluded(report, 'that matches media-buy/request-proposals-request.json#/allOf/0/not') &&
    !report) return false;
  return hasBrand ||
    (hasAccount && matchRequestProposalsRequestWithAccount(value)) ||
    v.unmatched(report, 'anyOf', value, [
      matchRequestProposalsRequestWithBrand, matchRequestProposalsRequestWithAccount,
    ]);
}

function matchOpportunityRuleOpen(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    for (const key in value) {
      const item = value[key];
      if (item === undefined) continue;
      const at = report?.field(value, key);
      let valid = true;
      switch (key) {
        case 'status': valid = v.constant(item, 'open', at); break;
        default: if (v.json(item)) continue; return false;
      }
      if (at) at.declare();
      else if (valid === false) return false;
    }
  } else if (!v.json(value)) return false;
  return true;
}

function matchAccount(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    if (!(value['brand'] !== undefined && value['operator'] !== undefined) &&
      !v.missing(report, value, ['brand', 'operator']) &&
      !report) return false;
  }
  return v.json(value);
}

function matchRequestProposalsRequestWithAccount(value: v.Fields, report?: v.Report): boolean {
  if (value['account'] === undefined &&
    !v.missing(report, value, ['account']) &&
    !report) return false;
  return value['account'] === undefined ||
    matchAccount(value['account'], report?.known(value, 'account'));
}

function matchRequestProposalsRequestWithBrand(value: v.Fields, report?: v.Report): boolean {
  return value['brand'] !== undefined || v.missing(report, value, ['brand']);
}
