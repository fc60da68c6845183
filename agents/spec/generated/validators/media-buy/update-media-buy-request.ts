import * as v from '../../support/validation.js';
import { checkAccountRef } from '../core/account-ref.js';
import { checkBiddingPolicy } from '../core/bidding-policy.js';
import { checkBudgetAllocation } from '../core/budget-allocation.js';
import { checkBusinessEntity } from '../core/business-entity.js';
import { checkContext } from '../core/context.js';
import { checkExt } from '../core/ext.js';
import { checkPushNotificationConfig } from '../core/push-notification-config.js';
import { checkReportingWebhook } from '../core/reporting-webhook.js';
import { checkStartTiming } from '../core/start-timing.js';
import {
  checkVersionEnvelopeAdcpMajorVersion,
  checkVersionEnvelopeAdcpVersion,
} from '../core/version-envelope.js';
import { checkPacing } from '../enums/pacing.js';
import { checkPackageRequest } from './package-request.js';
import { checkPackageUpdate } from './package-update.js';

const pattern = /^[A-Za-z0-9_.:-]*$/u;
const pattern2 = /* @__PURE__ */ v.expression('^[\\x20-\\x7E]+$', 'u');
const pattern3 = /\S/u;
const pattern4 = /^[A-Z]{3}$/u;
const choices = /* @__PURE__ */ v.choices(['cost_per', 'per_ad_spend']);

export function checkUpdateMediaBuyRequest(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasBidding = false;
  let hasNewPackages = false;
  let hasBudgetAllocation = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'account': required++; valid = checkAccountRef(item, at); break;
      case 'media_buy_id': required++; valid = typeof item === 'string' ||
        v.string(item, at); break;
      case 'idempotency_key': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 16, at) &&
        v.maxLength(item, 255, at) &&
        v.countedPattern(item, pattern, 16, 255, at); break;
      case 'governance_context': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 4096, at) &&
        v.pattern(item, pattern2, at); break;
      case 'name': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 255, at) &&
        v.pattern(item, pattern3, at); break;
      case 'revision': valid = v.integer(item, at) && (item >= 1 || v.minimum(item, 1, at)); break;
      case 'paused': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'canceled': valid = (typeof item === 'boolean' || v.boolean(item, at)) &&
        v.constant(item, true, at); break;
      case 'cancellation_reason': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 500, at); break;
      case 'start_time': valid = checkStartTiming(item, at); break;
      case 'end_time': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'total_budget': valid = matchTotalBudget(item, at); break;
      case 'daily_budget_cap': valid = (v.number(item) || v.nil(item) || v.wrongType(at, item, 'a number or null')) &&
        (!v.number(item) || item >= 0 || v.minimum(item, 0, at)); break;
      case 'budget_cap_timezone': valid = (v.string(item) || v.nil(item) || v.wrongType(at, item, 'a string or null')) &&
        (!v.string(item) || v.minLength(item, 1, at)); break;
      case 'budget_allocation': hasBudgetAllocation = true; valid = checkBudgetAllocation(item, at); break;
      case 'pacing': valid = checkPacing(item, at); break;
      case 'bidding': hasBidding = true; valid = matchBidding(item, at); break;
      case 'packages': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkPackageUpdate, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'invoice_recipient': valid = checkBusinessEntity(item, at); break;
      case 'new_packages': hasNewPackages = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkPackageRequest, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'reporting_webhook': valid = checkReportingWebhook(item, at); break;
      case 'push_notification_config': valid = checkPushNotificationConfig(item, at); break;
      case 'context': valid = checkContext(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      case 'adcp_version': valid = checkVersionEnvelopeAdcpVersion(item, at); break;
      case 'adcp_major_version': valid = checkVersionEnvelopeAdcpMajorVersion(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 3 &&
    !v.missing(report, value, ['idempotency_key', 'account', 'media_buy_id']) &&
    !report) return false;
  if (hasBidding &&
    v.object(value['bidding']) &&
    !matchUpdateMediaBuyRequestConsequenceOnPackages(value, report) &&
    !report) return false;
  return !(hasNewPackages &&
        !(hasBudgetAllocation && matchBudgetAllocation(value['budget_allocation']))) ||
    !hasNewPackages ||
    !v.array(value['new_packages']) ||
    v.items(value['new_packages'], matchNewPackagesItems2, report?.known(value, 'new_packages'));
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
        v.pattern(item, pattern4, at); break;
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

function matchUpdateMediaBuyRequestConsequenceOnPackages(value: v.Fields, report?: v.Report): boolean {
  if (value['packages'] !== undefined &&
    v.array(value['packages']) &&
    !v.items(value['packages'], matchPackagesItems, report?.known(value, 'packages')) &&
    !report) return false;
  return value['new_packages'] === undefined ||
    !v.array(value['new_packages']) ||
    v.items(value['new_packages'], matchNewPackagesItems, report?.known(value, 'new_packages'));
}

function matchPackagesItems(value: unknown, report?: v.Report): boolean {
  if (!v.json(value) && !report) return false;
  if (matchPackagesItemsWithBidPrice(value) &&
    !v.excluded(report, 'where `bid_price` is present') &&
    !report) return false;
  return !matchPackagesItemsWithOptimizationGoals(value) ||
    v.excluded(report, 'that matches media-buy/update-media-buy-request.json#/allOf/1/then/properties/packages/items/not/anyOf/1');
}

function matchPackagesItemsWithBidPrice(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    if (value['bid_price'] === undefined &&
      !v.missing(report, value, ['bid_price']) &&
      !report) return false;
  }
  return v.json(value);
}

function matchPackagesItemsWithOptimizationGoals(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    let required = 0;
    for (const key in value) {
      const item = value[key];
      if (item === undefined) continue;
      const at = report?.field(value, key);
      let valid = true;
      switch (key) {
        case 'optimization_goals': required++; valid = v.json(item) &&
          (!v.array(item) ||
            v.contains(item, matchOptimizationGoalsContains, [1], 'that matches media-buy/update-media-buy-request.json#/allOf/1/then/properties/packages/items/not/anyOf/1/properties/optimization_goals/contains', at)); break;
        default: if (v.json(item)) continue; return false;
      }
      if (at) at.declare();
      else if (valid === false) return false;
    }
    if (required !== 1 &&
      !v.missing(report, value, ['optimization_goals']) &&
      !report) return false;
  } else if (!v.json(value)) return false;
  return true;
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
        case 'kind': required++; valid = v.member(item, choices, at); break;
        default: if (v.json(item)) continue; return false;
      }
      if (at) at.declare();
      else if (valid === false) return false;
    }
    if (required !== 1 && !v.missing(report, value, ['kind']) && !report) return false;
  } else if (!v.json(value)) return false;
  return true;
}

function matchNewPackagesItems(value: unknown, report?: v.Report): boolean {
  if (!v.json(value) && !report) return false;
  if (matchPackagesItemsWithBidPrice(value) &&
    !v.excluded(report, 'where `bid_price` is present') &&
    !report) return false;
  return !matchNewPackagesItemsWithOptimizationGoals(value) ||
    v.excluded(report, 'that matches media-buy/update-media-buy-request.json#/allOf/1/then/properties/new_packages/items/not/anyOf/1');
}

function matchNewPackagesItemsWithOptimizationGoals(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    let required = 0;
    for (const key in value) {
      const item = value[key];
      if (item === undefined) continue;
      const at = report?.field(value, key);
      let valid = true;
      switch (key) {
        case 'optimization_goals': required++; valid = v.json(item) &&
          (!v.array(item) ||
            v.contains(item, matchOptimizationGoalsContains, [1], 'that matches media-buy/update-media-buy-request.json#/allOf/1/then/properties/new_packages/items/not/anyOf/1/properties/optimization_goals/contains', at)); break;
        default: if (v.json(item)) continue; return false;
      }
      if (at) at.declare();
      else if (valid === false) return false;
    }
    if (required !== 1 &&
      !v.missing(report, value, ['optimization_goals']) &&
      !report) return false;
  } else if (!v.json(value)) return false;
  return true;
}

function matchBudgetAllocation(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    let required = 0;
    for (const key in value) {
      const item = value[key];
      if (item === undefined) continue;
      const at = report?.field(value, key);
      let valid = true;
      switch (key) {
        case 'mode': required++; valid = v.constant(item, 'seller_optimized', at); break;
        default: if (v.json(item)) continue; return false;
      }
      if (at) at.declare();
      else if (valid === false) return false;
    }
    if (required !== 1 && !v.missing(report, value, ['mode']) && !report) return false;
  } else if (!v.json(value)) return false;
  return true;
}

function matchNewPackagesItems2(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    if (value['budget'] === undefined &&
      !v.missing(report, value, ['budget']) &&
      !report) return false;
  }
  if (!v.json(value) && !report) return false;
  return !matchNewPackagesItemsExcludedWithMinSpendTarget(value) ||
    v.excluded(report, 'where `min_spend_target` is present');
}

function matchNewPackagesItemsExcludedWithMinSpendTarget(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    if (value['min_spend_target'] === undefined &&
      !v.missing(report, value, ['min_spend_target']) &&
      !report) return false;
  }
  return v.json(value);
}
