import * as v from '../../support/validation.js';
import { checkBiddingPolicy } from '../core/bidding-policy.js';
import { checkBrandKey } from '../core/brand-key.js';
import { checkBusinessEntity } from '../core/business-entity.js';
import { checkCanonicalBudgetAllocation } from '../core/canonical-budget-allocation.js';
import { checkCanonicalReportingCommitment } from '../core/canonical-reporting-commitment.js';
import { checkStartTiming } from '../core/start-timing.js';
import { checkAdvertiserIndustry } from '../enums/advertiser-industry.js';
import { checkPacing } from '../enums/pacing.js';
import { checkProductPurchase } from './product-purchase.js';

const pattern = /^[A-Z]{3}$/u;

export function checkCommercialTerms(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'brand': required++; valid = checkBrandKey(item, at); break;
      case 'purchases': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchPurchasesItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'start_time': required++; valid = checkStartTiming(item, at); break;
      case 'end_time': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'source_feed_version': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'source_pricing_version': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'advertiser_industry': valid = checkAdvertiserIndustry(item, at); break;
      case 'total_budget': valid = matchTotalBudget(item, at); break;
      case 'daily_budget_cap': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'budget_cap_timezone': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'budget_allocation': valid = checkCanonicalBudgetAllocation(item, at); break;
      case 'pacing': valid = checkPacing(item, at); break;
      case 'bidding': valid = checkBiddingPolicy(item, at); break;
      case 'invoice_recipient': valid = checkBusinessEntity(item, at); break;
      case 'purchase_order_ref': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 255, at); break;
      case 'agency_estimate_number': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 100, at); break;
      case 'reporting_commitments': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchReportingCommitmentsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'cancellation_terms': valid = matchCancellationTerms(item, at); break;
      default: valid = v.unexpected(at, [
        'source_feed_version', 'source_pricing_version', 'brand', 'advertiser_industry',
        'purchases', 'start_time', 'end_time', 'total_budget', 'daily_budget_cap',
        'budget_cap_timezone', 'budget_allocation', 'pacing', 'bidding', 'invoice_recipient',
        'purchase_order_ref', 'agency_estimate_number', 'reporting_commitments',
        'cancellation_terms',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 4 ||
    v.missing(report, value, ['brand', 'purchases', 'start_time', 'end_time']);
}

function matchPurchasesItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  if (!(value['product_id'] !== undefined &&
        value['pricing_option_id'] !== undefined &&
        value['pricing'] !== undefined &&
        value['start_time'] !== undefined &&
        value['end_time'] !== undefined) &&
    !v.missing(report, value, [
        'product_id', 'pricing_option_id', 'pricing', 'start_time', 'end_time',
      ]) &&
    !report) return false;
  return checkProductPurchase(value, report);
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
        v.pattern(item, pattern, at); break;
      default: valid = v.unexpected(at, ['amount', 'currency']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['amount', 'currency']);
}

function matchReportingCommitmentsItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'purchase_index': required++; valid = v.integer(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'metrics': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkCanonicalReportingCommitment, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      default: valid = v.unexpected(at, ['purchase_index', 'metrics']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['purchase_index', 'metrics']);
}

function matchCancellationTerms(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'effective_at': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'fee': valid = matchTotalBudget(item, at); break;
      case 'reason': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 500, at); break;
      default: valid = v.unexpected(at, ['effective_at', 'fee', 'reason']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['effective_at']);
}
