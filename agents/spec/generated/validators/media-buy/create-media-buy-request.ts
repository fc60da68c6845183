import * as v from '../../support/validation.js';
import { checkAccountRef } from '../core/account-ref.js';
import { checkBiddingPolicy } from '../core/bidding-policy.js';
import { checkBrandRef } from '../core/brand-ref.js';
import { checkBudgetAllocation } from '../core/budget-allocation.js';
import { checkBusinessEntity } from '../core/business-entity.js';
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
import { checkAuthScheme } from '../enums/auth-scheme.js';
import { checkPacing } from '../enums/pacing.js';
import { checkPackageRequest } from './package-request.js';

const pattern = /^[A-Za-z0-9_.:-]*$/u;
const pattern2 = /* @__PURE__ */ v.expression('^[\\x20-\\x7E]+$', 'u');
const pattern3 = /^[A-Z]{3}$/u;
const pattern4 = /\S/u;
const choices = /* @__PURE__ */ v.choices(['realtime', 'batched']);
const choices2 = /* @__PURE__ */ v.choices(['hourly', 'daily']);
const choices3 = /* @__PURE__ */ v.choices(['cost_per', 'per_ad_spend']);

export function checkCreateMediaBuyRequest(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasProposalId = false;
  let hasTotalBudget = false;
  let hasOpportunity = false;
  let hasBidding = false;
  let hasPackages = false;
  let hasBudgetAllocation = false;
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
      case 'account': required++; valid = checkAccountRef(item, at); break;
      case 'brand': required++; valid = checkBrandRef(item, at); break;
      case 'start_time': required++; valid = checkStartTiming(item, at); break;
      case 'end_time': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'governance_context': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 4096, at) &&
        v.pattern(item, pattern2, at); break;
      case 'plan_id': valid = typeof item === 'string' || v.string(item, at); break;
      case 'proposal_id': hasProposalId = true; valid = typeof item === 'string' ||
        v.string(item, at); break;
      case 'opportunity': hasOpportunity = true; valid = v.object(item, at) &&
        checkOpportunityContext(item, at) &&
        matchOpportunityRuleClosed(item, at); break;
      case 'total_budget': hasTotalBudget = true; valid = matchTotalBudget(item, at); break;
      case 'daily_budget_cap': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'budget_cap_timezone': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'budget_allocation': hasBudgetAllocation = true; valid = checkBudgetAllocation(item, at); break;
      case 'packages': hasPackages = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkPackageRequest, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'advertiser_industry': valid = checkAdvertiserIndustry(item, at); break;
      case 'invoice_recipient': valid = checkBusinessEntity(item, at); break;
      case 'io_acceptance': valid = matchIoAcceptance(item, at); break;
      case 'po_number': valid = typeof item === 'string' || v.string(item, at); break;
      case 'name': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 255, at) &&
        v.pattern(item, pattern4, at); break;
      case 'agency_estimate_number': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 100, at); break;
      case 'pacing': valid = checkPacing(item, at); break;
      case 'bidding': hasBidding = true; valid = checkBiddingPolicy(item, at); break;
      case 'paused': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'push_notification_config': valid = checkPushNotificationConfig(item, at); break;
      case 'reporting_webhook': valid = checkReportingWebhook(item, at); break;
      case 'artifact_webhook': valid = matchArtifactWebhook(item, at); break;
      case 'context': valid = checkContext(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      case 'adcp_version': valid = checkVersionEnvelopeAdcpVersion(item, at); break;
      case 'adcp_major_version': valid = checkVersionEnvelopeAdcpMajorVersion(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 5 &&
    !v.missing(report, value, [
        'idempotency_key', 'account', 'brand', 'start_time', 'end_time',
      ]) &&
    !report) return false;
  if (hasProposalId &&
    !hasTotalBudget &&
    !v.missing(report, value, ['total_budget'], 'proposal_id') &&
    !report) return false;
  if (hasOpportunity &&
    !hasProposalId &&
    !v.missing(report, value, ['proposal_id']) &&
    !report) return false;
  if (hasBidding &&
    hasPackages &&
    v.array(value['packages']) &&
    !v.items(value['packages'], matchPackagesItems, report?.known(value, 'packages')) &&
    !report) return false;
  return (hasPackages && matchExplicitPackagesWithFixedAllocation(value)) ||
    (hasPackages && matchExplicitPackagesWithSellerOptimizedAllocation(value)) ||
    (hasProposalId && hasTotalBudget && !hasPackages && !hasBudgetAllocation) ||
    v.unmatched(report, 'anyOf', value, [
      matchExplicitPackagesWithFixedAllocation, matchExplicitPackagesWithSellerOptimizedAllocation,
      matchCommittedProposalExecution,
    ]);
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
      case 'io_id': required++; valid = typeof item === 'string' || v.string(item, at); break;
      case 'accepted_at': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'signatory': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 250, at); break;
      case 'signature_id': valid = typeof item === 'string' || v.string(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 3 || v.missing(report, value, ['io_id', 'accepted_at', 'signatory']);
}

function matchArtifactWebhook(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'url': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'authentication': required++; valid = matchAuthentication(item, at); break;
      case 'delivery_mode': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'token': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 16, at); break;
      case 'batch_frequency': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices2, at); break;
      case 'sampling_rate': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)) &&
        v.maximum(item, 1, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 3 || v.missing(report, value, ['url', 'authentication', 'delivery_mode']);
}

function matchAuthentication(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'schemes': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkAuthScheme, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.maxItems(item, 1, at); break;
      case 'credentials': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 32, at); break;
      default: valid = v.unexpected(at, ['schemes', 'credentials']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['schemes', 'credentials']);
}

function matchPackagesItems(value: unknown, report?: v.Report): boolean {
  if (!v.json(value) && !report) return false;
  if (matchPackagesItemsWithBidPrice(value) &&
    !v.excluded(report, 'where `bid_price` is present') &&
    !report) return false;
  return !matchPackagesItemsWithOptimizationGoals(value) ||
    v.excluded(report, 'that matches media-buy/create-media-buy-request.json#/allOf/2/then/properties/packages/items/not/anyOf/1');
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
            v.contains(item, matchOptimizationGoalsContains, [1], 'that matches media-buy/create-media-buy-request.json#/allOf/2/then/properties/packages/items/not/anyOf/1/properties/optimization_goals/contains', at)); break;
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
        case 'kind': required++; valid = v.member(item, choices3, at); break;
        default: if (v.json(item)) continue; return false;
      }
      if (at) at.declare();
      else if (valid === false) return false;
    }
    if (required !== 1 && !v.missing(report, value, ['kind']) && !report) return false;
  } else if (!v.json(value)) return false;
  return true;
}

function matchExplicitPackagesWithFixedAllocation(value: v.Fields, report?: v.Report): boolean {
  if (value['packages'] === undefined &&
    !v.missing(report, value, ['packages']) &&
    !report) return false;
  if (value['budget_allocation'] !== undefined &&
    !matchBudgetAllocation(value['budget_allocation'], report?.known(value, 'budget_allocation')) &&
    !report) return false;
  if (value['packages'] !== undefined &&
    v.array(value['packages']) &&
    !v.items(value['packages'], matchPackagesItems2, report?.known(value, 'packages')) &&
    !report) return false;
  return value['proposal_id'] === undefined || v.forbidden(report, 'proposal_id');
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
        case 'mode': required++; valid = v.constant(item, 'fixed', at); break;
        default: if (v.json(item)) continue; return false;
      }
      if (at) at.declare();
      else if (valid === false) return false;
    }
    if (required !== 1 && !v.missing(report, value, ['mode']) && !report) return false;
  } else if (!v.json(value)) return false;
  return true;
}

function matchPackagesItems2(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  if (value['budget'] === undefined &&
    !v.missing(report, value, ['budget']) &&
    !report) return false;
  if (!checkPackageRequest(value, report) && !report) return false;
  return value['min_spend_target'] === undefined || v.forbidden(report, 'min_spend_target');
}

function matchExplicitPackagesWithSellerOptimizedAllocation(value: v.Fields, report?: v.Report): boolean {
  if (!(value['packages'] !== undefined &&
        value['total_budget'] !== undefined &&
        value['budget_allocation'] !== undefined) &&
    !v.missing(report, value, ['packages', 'total_budget', 'budget_allocation']) &&
    !report) return false;
  if (value['budget_allocation'] !== undefined &&
    !matchBudgetAllocation2(value['budget_allocation'], report?.known(value, 'budget_allocation')) &&
    !report) return false;
  return value['proposal_id'] === undefined || v.forbidden(report, 'proposal_id');
}

function matchBudgetAllocation2(value: unknown, report?: v.Report): boolean {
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

function matchCommittedProposalExecution(value: v.Fields, report?: v.Report): boolean {
  if (!(value['proposal_id'] !== undefined && value['total_budget'] !== undefined) &&
    !v.missing(report, value, ['proposal_id', 'total_budget']) &&
    !report) return false;
  if (value['packages'] !== undefined && !v.forbidden(report, 'packages') && !report) return false;
  return value['budget_allocation'] === undefined || v.forbidden(report, 'budget_allocation');
}
