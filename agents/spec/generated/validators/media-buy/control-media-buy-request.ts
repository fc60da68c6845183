import * as v from '../../support/validation.js';
import { checkBiddingPolicy } from '../core/bidding-policy.js';
import { checkCanonicalAccountRef } from '../core/canonical-account-ref.js';
import { checkCanonicalBudgetAllocation } from '../core/canonical-budget-allocation.js';
import { checkContext } from '../core/context.js';
import { checkExt } from '../core/ext.js';
import { checkPushNotificationConfig } from '../core/push-notification-config.js';
import { checkReportingWebhook } from '../core/reporting-webhook.js';
import {
  checkVersionEnvelopeAdcpMajorVersion,
  checkVersionEnvelopeAdcpVersion,
} from '../core/version-envelope.js';
import { checkPacing } from '../enums/pacing.js';
import { checkPackageControl } from './package-control.js';

const pattern = /^[A-Za-z0-9_.:-]*$/u;
const pattern2 = /\S/u;
const pattern3 = /^[A-Z]{3}$/u;

export function checkControlMediaBuyRequest(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasCancellationReason = false;
  let hasCanceled = false;
  let hasName = false;
  let hasPaused = false;
  let hasTotalBudget = false;
  let hasDailyBudgetCap = false;
  let hasBudgetCapTimezone = false;
  let hasBudgetAllocation = false;
  let hasPacing = false;
  let hasBidding = false;
  let hasPackages = false;
  let hasReportingWebhook = false;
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
      case 'media_buy_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'revision': required++; valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'adcp_version': valid = checkVersionEnvelopeAdcpVersion(item, at); break;
      case 'adcp_major_version': valid = checkVersionEnvelopeAdcpMajorVersion(item, at); break;
      case 'name': hasName = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 255, at) &&
        v.pattern(item, pattern2, at); break;
      case 'paused': hasPaused = true; valid = typeof item === 'boolean' ||
        v.boolean(item, at); break;
      case 'canceled': hasCanceled = true; valid = (typeof item === 'boolean' || v.boolean(item, at)) &&
        v.constant(item, true, at); break;
      case 'cancellation_reason': hasCancellationReason = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 500, at); break;
      case 'total_budget': hasTotalBudget = true; valid = matchTotalBudget(item, at); break;
      case 'daily_budget_cap': hasDailyBudgetCap = true; valid = (v.number(item) || v.nil(item) || v.wrongType(at, item, 'a number or null')) &&
        (!v.number(item) || item >= 0 || v.minimum(item, 0, at)); break;
      case 'budget_cap_timezone': hasBudgetCapTimezone = true; valid = (v.string(item) || v.nil(item) || v.wrongType(at, item, 'a string or null')) &&
        (!v.string(item) || v.minLength(item, 1, at)); break;
      case 'budget_allocation': hasBudgetAllocation = true; valid = checkCanonicalBudgetAllocation(item, at); break;
      case 'pacing': hasPacing = true; valid = checkPacing(item, at); break;
      case 'bidding': hasBidding = true; valid = matchBidding(item, at); break;
      case 'packages': hasPackages = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkPackageControl, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'reporting_webhook': hasReportingWebhook = true; valid = checkReportingWebhook(item, at); break;
      case 'governance_context': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 4096, at); break;
      case 'push_notification_config': valid = checkPushNotificationConfig(item, at); break;
      case 'context': valid = checkContext(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      default: valid = v.unexpected(at, [
        'adcp_version', 'adcp_major_version', 'idempotency_key', 'account', 'media_buy_id',
        'revision', 'name', 'paused', 'canceled', 'cancellation_reason', 'total_budget',
        'daily_budget_cap', 'budget_cap_timezone', 'budget_allocation', 'pacing', 'bidding',
        'packages', 'reporting_webhook', 'governance_context', 'push_notification_config',
        'context', 'ext',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 4 &&
    !v.missing(report, value, ['idempotency_key', 'account', 'media_buy_id', 'revision']) &&
    !report) return false;
  if (hasCancellationReason &&
    !hasCanceled &&
    !v.missing(report, value, ['canceled']) &&
    !report) return false;
  if (hasCanceled &&
    !matchControlMediaBuyRequestConsequence(value, report) &&
    !report) return false;
  if (!hasName &&
    !hasPaused &&
    !hasCanceled &&
    !hasTotalBudget &&
    !hasDailyBudgetCap &&
    !hasBudgetCapTimezone &&
    !hasBudgetAllocation &&
    !hasPacing &&
    !hasBidding &&
    !hasPackages &&
    !hasReportingWebhook &&
    !v.unmatched(report, 'anyOf', value, [
        matchControlMediaBuyRequestWithName, matchControlMediaBuyRequestWithPaused,
        matchControlMediaBuyRequestWithCanceled, matchControlMediaBuyRequestWithTotalBudget,
        matchControlMediaBuyRequestWithDailyBudgetCap,
        matchControlMediaBuyRequestWithBudgetCapTimezone,
        matchControlMediaBuyRequestWithBudgetAllocation, matchControlMediaBuyRequestWithPacing,
        matchControlMediaBuyRequestWithBidding, matchControlMediaBuyRequestWithPackages,
        matchControlMediaBuyRequestWithReportingWebhook,
      ]) &&
    !report) return false;
  if (value['creatives'] !== undefined &&
    !v.forbidden(report, 'creatives') &&
    !report) return false;
  if (value['creative_assignments'] !== undefined &&
    !v.forbidden(report, 'creative_assignments') &&
    !report) return false;
  if (value['new_packages'] !== undefined &&
    !v.forbidden(report, 'new_packages') &&
    !report) return false;
  if (value['start_time'] !== undefined &&
    !v.forbidden(report, 'start_time') &&
    !report) return false;
  if (value['end_time'] !== undefined && !v.forbidden(report, 'end_time') && !report) return false;
  return value['invoice_recipient'] === undefined || v.forbidden(report, 'invoice_recipient');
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

function matchBidding(value: unknown, report?: v.Report): boolean {
  return checkBiddingPolicy(value) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [checkBiddingPolicy, v.nil]);
}

function matchControlMediaBuyRequestConsequence(value: v.Fields, report?: v.Report): boolean {
  if (value['name'] !== undefined && !v.forbidden(report, 'name') && !report) return false;
  if (value['paused'] !== undefined && !v.forbidden(report, 'paused') && !report) return false;
  if (value['total_budget'] !== undefined &&
    !v.forbidden(report, 'total_budget') &&
    !report) return false;
  if (value['daily_budget_cap'] !== undefined &&
    !v.forbidden(report, 'daily_budget_cap') &&
    !report) return false;
  if (value['budget_cap_timezone'] !== undefined &&
    !v.forbidden(report, 'budget_cap_timezone') &&
    !report) return false;
  if (value['budget_allocation'] !== undefined &&
    !v.forbidden(report, 'budget_allocation') &&
    !report) return false;
  if (value['pacing'] !== undefined && !v.forbidden(report, 'pacing') && !report) return false;
  if (value['bidding'] !== undefined && !v.forbidden(report, 'bidding') && !report) return false;
  if (value['packages'] !== undefined && !v.forbidden(report, 'packages') && !report) return false;
  return value['reporting_webhook'] === undefined || v.forbidden(report, 'reporting_webhook');
}

function matchControlMediaBuyRequestWithName(value: v.Fields, report?: v.Report): boolean {
  return value['name'] !== undefined || v.missing(report, value, ['name']);
}

function matchControlMediaBuyRequestWithPaused(value: v.Fields, report?: v.Report): boolean {
  return value['paused'] !== undefined || v.missing(report, value, ['paused']);
}

function matchControlMediaBuyRequestWithCanceled(value: v.Fields, report?: v.Report): boolean {
  return value['canceled'] !== undefined || v.missing(report, value, ['canceled']);
}

function matchControlMediaBuyRequestWithTotalBudget(value: v.Fields, report?: v.Report): boolean {
  return value['total_budget'] !== undefined || v.missing(report, value, ['total_budget']);
}

function matchControlMediaBuyRequestWithDailyBudgetCap(value: v.Fields, report?: v.Report): boolean {
  return value['daily_budget_cap'] !== undefined || v.missing(report, value, ['daily_budget_cap']);
}

function matchControlMediaBuyRequestWithBudgetCapTimezone(value: v.Fields, report?: v.Report): boolean {
  return value['budget_cap_timezone'] !== undefined ||
    v.missing(report, value, ['budget_cap_timezone']);
}

function matchControlMediaBuyRequestWithBudgetAllocation(value: v.Fields, report?: v.Report): boolean {
  return value['budget_allocation'] !== undefined ||
    v.missing(report, value, ['budget_allocation']);
}

function matchControlMediaBuyRequestWithPacing(value: v.Fields, report?: v.Report): boolean {
  return value['pacing'] !== undefined || v.missing(report, value, ['pacing']);
}

function matchControlMediaBuyRequestWithBidding(value: v.Fields, report?: v.Report): boolean {
  return value['bidding'] !== undefined || v.missing(report, value, ['bidding']);
}

function matchControlMediaBuyRequestWithPackages(value: v.Fields, report?: v.Report): boolean {
  return value['packages'] !== undefined || v.missing(report, value, ['packages']);
}

function matchControlMediaBuyRequestWithReportingWebhook(value: v.Fields, report?: v.Report): boolean {
  return value['reporting_webhook'] !== undefined ||
    v.missing(report, value, ['reporting_webhook']);
}
