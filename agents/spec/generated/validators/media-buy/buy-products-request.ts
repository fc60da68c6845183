import * as v from '../../support/validation.js';
import { checkBiddingPolicy } from '../core/bidding-policy.js';
import { checkBrandKey } from '../core/brand-key.js';
import { checkBusinessEntity } from '../core/business-entity.js';
import { checkCanonicalAccountRef } from '../core/canonical-account-ref.js';
import { checkCanonicalBudgetAllocation } from '../core/canonical-budget-allocation.js';
import { checkContext } from '../core/context.js';
import { checkExt } from '../core/ext.js';
import { checkOpportunityContext } from '../core/opportunity-context.js';
import { checkPushNotificationConfig } from '../core/push-notification-config.js';
import { checkReportingWebhook } from '../core/reporting-webhook.js';
import { checkStartTiming } from '../core/start-timing.js';
import {
  checkVersionEnvelopeAdcpMajorVersion,
  checkVersionEnvelopeAdcpVersion,
} from '../core/version-envelope.js';
import { checkAdvertiserIndustry } from '../enums/advertiser-industry.js';
import { checkPacing } from '../enums/pacing.js';
import { checkProductPurchase } from './product-purchase.js';

const pattern = /^[A-Za-z0-9_.:-]*$/u;
const pattern2 = /^[A-Z]{3}$/u;
const pattern3 = /\S/u;

export function checkBuyProductsRequest(value: unknown, report?: v.Report): boolean {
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
      case 'account': required++; hasAccount = true; valid = checkCanonicalAccountRef(item, at); break;
      case 'feed_version': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'purchases': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkProductPurchase, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'start_time': required++; valid = checkStartTiming(item, at); break;
      case 'end_time': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'adcp_version': valid = checkVersionEnvelopeAdcpVersion(item, at); break;
      case 'adcp_major_version': valid = checkVersionEnvelopeAdcpMajorVersion(item, at); break;
      case 'brand': hasBrand = true; valid = checkBrandKey(item, at); break;
      case 'advertiser_industry': valid = checkAdvertiserIndustry(item, at); break;
      case 'pricing_version': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'total_budget': valid = matchTotalBudget(item, at); break;
      case 'daily_budget_cap': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'budget_cap_timezone': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'budget_allocation': valid = checkCanonicalBudgetAllocation(item, at); break;
      case 'pacing': valid = checkPacing(item, at); break;
      case 'bidding': valid = checkBiddingPolicy(item, at); break;
      case 'paused': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'purchase_order_ref': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 255, at); break;
      case 'agency_estimate_number': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 100, at); break;
      case 'invoice_recipient': valid = checkBusinessEntity(item, at); break;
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
        v.pattern(item, pattern3, at); break;
      default: valid = v.unexpected(at, [
        'adcp_version', 'adcp_major_version', 'idempotency_key', 'account', 'brand',
        'advertiser_industry', 'feed_version', 'pricing_version', 'purchases', 'total_budget',
        'daily_budget_cap', 'budget_cap_timezone', 'budget_allocation', 'start_time', 'end_time',
        'pacing', 'bidding', 'paused', 'purchase_order_ref', 'agency_estimate_number',
        'invoice_recipient', 'governance_context', 'push_notification_config', 'reporting_webhook',
        'opportunity', 'context', 'ext', 'name',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 6 &&
    !v.missing(report, value, [
        'idempotency_key', 'account', 'feed_version', 'purchases', 'start_time', 'end_time',
      ]) &&
    !report) return false;
  if (hasAccount &&
    hasBrand &&
    matchAccount(value['account']) &&
    !v.excluded(report, 'that matches media-buy/buy-products-request.json#/allOf/0/not') &&
    !report) return false;
  if (!hasBrand &&
    !matchBuyProductsRequestOnAccount(value) &&
    !v.unmatched(report, 'anyOf', value, [
        matchBuyProductsRequestWithBrand, matchBuyProductsRequestOnAccount,
      ]) &&
    !report) return false;
  if (value['packages'] !== undefined && !v.forbidden(report, 'packages') && !report) return false;
  if (value['proposal_id'] !== undefined &&
    !v.forbidden(report, 'proposal_id') &&
    !report) return false;
  if (value['creatives'] !== undefined &&
    !v.forbidden(report, 'creatives') &&
    !report) return false;
  if (value['creative_assignments'] !== undefined &&
    !v.forbidden(report, 'creative_assignments') &&
    !report) return false;
  return value['artifact_webhook'] === undefined || v.forbidden(report, 'artifact_webhook');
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
        v.pattern(item, pattern2, at); break;
      default: valid = v.unexpected(at, ['amount', 'currency']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['amount', 'currency']);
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

function matchAccount(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    if (!(value['brand'] !== undefined && value['operator'] !== undefined) &&
      !v.missing(report, value, ['brand', 'operator']) &&
      !report) return false;
  }
  return v.json(value);
}

function matchBuyProductsRequestOnAccount(value: v.Fields, report?: v.Report): boolean {
  return value['account'] === undefined ||
    matchAccount(value['account'], report?.known(value, 'account'));
}

function matchBuyProductsRequestWithBrand(value: v.Fields, report?: v.Report): boolean {
  return value['brand'] !== undefined || v.missing(report, value, ['brand']);
}
