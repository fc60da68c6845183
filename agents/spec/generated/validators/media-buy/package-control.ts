import * as v from '../../support/validation.js';
import { checkBiddingPolicy } from '../core/bidding-policy.js';
import { checkCanonicalOptimizationGoal } from '../core/canonical-optimization-goal.js';
import { checkKeywordTarget } from '../core/keyword-target.js';
import { checkTargetingInput } from '../core/targeting-input.js';
import { checkPacing } from '../enums/pacing.js';

export function checkPackageControl(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasTargetingOverlay = false;
  let hasCancellationReason = false;
  let hasCanceled = false;
  let hasBudget = false;
  let hasDailyBudgetCap = false;
  let hasMinSpendTarget = false;
  let hasImpressions = false;
  let hasPacing = false;
  let hasBidding = false;
  let hasPaused = false;
  let hasCatalogIds = false;
  let hasKeywordTargetsAdd = false;
  let hasKeywordTargetsRemove = false;
  let hasNegativeKeywordsAdd = false;
  let hasNegativeKeywordsRemove = false;
  let hasOptimizationGoals = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'package_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'budget': hasBudget = true; valid = (v.number(item) || v.nil(item) || v.wrongType(at, item, 'a number or null')) &&
        (!v.number(item) || item >= 0 || v.minimum(item, 0, at)); break;
      case 'daily_budget_cap': hasDailyBudgetCap = true; valid = (v.number(item) || v.nil(item) || v.wrongType(at, item, 'a number or null')) &&
        (!v.number(item) || item >= 0 || v.minimum(item, 0, at)); break;
      case 'min_spend_target': hasMinSpendTarget = true; valid = (v.number(item) || v.nil(item) || v.wrongType(at, item, 'a number or null')) &&
        (!v.number(item) || item >= 0 || v.minimum(item, 0, at)); break;
      case 'impressions': hasImpressions = true; valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'pacing': hasPacing = true; valid = checkPacing(item, at); break;
      case 'bidding': hasBidding = true; valid = matchBidding(item, at); break;
      case 'paused': hasPaused = true; valid = typeof item === 'boolean' ||
        v.boolean(item, at); break;
      case 'canceled': hasCanceled = true; valid = (typeof item === 'boolean' || v.boolean(item, at)) &&
        v.constant(item, true, at); break;
      case 'cancellation_reason': hasCancellationReason = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 500, at); break;
      case 'targeting_overlay': hasTargetingOverlay = true; valid = checkTargetingInput(item, at); break;
      case 'catalog_ids': hasCatalogIds = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchCatalogIdsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'keyword_targets_add': hasKeywordTargetsAdd = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkKeywordTarget, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'keyword_targets_remove': hasKeywordTargetsRemove = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkKeywordTarget, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'negative_keywords_add': hasNegativeKeywordsAdd = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkKeywordTarget, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'negative_keywords_remove': hasNegativeKeywordsRemove = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkKeywordTarget, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'optimization_goals': hasOptimizationGoals = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkCanonicalOptimizationGoal, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      default: valid = v.unexpected(at, [
        'package_id', 'budget', 'daily_budget_cap', 'min_spend_target', 'impressions', 'pacing',
        'bidding', 'paused', 'canceled', 'cancellation_reason', 'targeting_overlay', 'catalog_ids',
        'keyword_targets_add', 'keyword_targets_remove', 'negative_keywords_add',
        'negative_keywords_remove', 'optimization_goals',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 1 && !v.missing(report, value, ['package_id']) && !report) return false;
  if (hasTargetingOverlay &&
    !matchPackageControlConsequence(value, report) &&
    !report) return false;
  if (hasCancellationReason &&
    !hasCanceled &&
    !v.missing(report, value, ['canceled']) &&
    !report) return false;
  if (hasCanceled && !matchPackageControlConsequence2(value, report) && !report) return false;
  if (!hasBudget &&
    !hasDailyBudgetCap &&
    !hasMinSpendTarget &&
    !hasImpressions &&
    !hasPacing &&
    !hasBidding &&
    !hasPaused &&
    !hasCanceled &&
    !hasTargetingOverlay &&
    !hasCatalogIds &&
    !hasKeywordTargetsAdd &&
    !hasKeywordTargetsRemove &&
    !hasNegativeKeywordsAdd &&
    !hasNegativeKeywordsRemove &&
    !hasOptimizationGoals &&
    !v.unmatched(report, 'anyOf', value, [
        matchPackageControlWithBudget, matchPackageControlWithDailyBudgetCap,
        matchPackageControlWithMinSpendTarget, matchPackageControlWithImpressions,
        matchPackageControlWithPacing, matchPackageControlWithBidding,
        matchPackageControlWithPaused, matchPackageControlWithCanceled,
        matchPackageControlWithTargetingOverlay, matchPackageControlWithCatalogIds,
        matchPackageControlWithKeywordTargetsAdd, matchPackageControlWithKeywordTargetsRemove,
        matchPackageControlWithNegativeKeywordsAdd, matchPackageControlWithNegativeKeywordsRemove,
        matchPackageControlWithOptimizationGoals,
      ]) &&
    !report) return false;
  if (value['creatives'] !== undefined &&
    !v.forbidden(report, 'creatives') &&
    !report) return false;
  if (value['creative_assignments'] !== undefined &&
    !v.forbidden(report, 'creative_assignments') &&
    !report) return false;
  if (value['start_time'] !== undefined &&
    !v.forbidden(report, 'start_time') &&
    !report) return false;
  if (value['end_time'] !== undefined && !v.forbidden(report, 'end_time') && !report) return false;
  if (value['product_id'] !== undefined &&
    !v.forbidden(report, 'product_id') &&
    !report) return false;
  if (value['pricing_option_id'] !== undefined &&
    !v.forbidden(report, 'pricing_option_id') &&
    !report) return false;
  return value['catalogs'] === undefined || v.forbidden(report, 'catalogs');
}

function matchBidding(value: unknown, report?: v.Report): boolean {
  return checkBiddingPolicy(value) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [checkBiddingPolicy, v.nil]);
}

function matchCatalogIdsItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.minLength(value, 1, report);
}

function matchPackageControlConsequence(value: v.Fields, report?: v.Report): boolean {
  if (value['keyword_targets_add'] !== undefined &&
    !v.forbidden(report, 'keyword_targets_add') &&
    !report) return false;
  if (value['keyword_targets_remove'] !== undefined &&
    !v.forbidden(report, 'keyword_targets_remove') &&
    !report) return false;
  if (value['negative_keywords_add'] !== undefined &&
    !v.forbidden(report, 'negative_keywords_add') &&
    !report) return false;
  return value['negative_keywords_remove'] === undefined ||
    v.forbidden(report, 'negative_keywords_remove');
}

function matchPackageControlConsequence2(value: v.Fields, report?: v.Report): boolean {
  if (value['budget'] !== undefined && !v.forbidden(report, 'budget') && !report) return false;
  if (value['daily_budget_cap'] !== undefined &&
    !v.forbidden(report, 'daily_budget_cap') &&
    !report) return false;
  if (value['min_spend_target'] !== undefined &&
    !v.forbidden(report, 'min_spend_target') &&
    !report) return false;
  if (value['impressions'] !== undefined &&
    !v.forbidden(report, 'impressions') &&
    !report) return false;
  if (value['pacing'] !== undefined && !v.forbidden(report, 'pacing') && !report) return false;
  if (value['bidding'] !== undefined && !v.forbidden(report, 'bidding') && !report) return false;
  if (value['paused'] !== undefined && !v.forbidden(report, 'paused') && !report) return false;
  if (value['targeting_overlay'] !== undefined &&
    !v.forbidden(report, 'targeting_overlay') &&
    !report) return false;
  if (value['catalog_ids'] !== undefined &&
    !v.forbidden(report, 'catalog_ids') &&
    !report) return false;
  if (value['keyword_targets_add'] !== undefined &&
    !v.forbidden(report, 'keyword_targets_add') &&
    !report) return false;
  if (value['keyword_targets_remove'] !== undefined &&
    !v.forbidden(report, 'keyword_targets_remove') &&
    !report) return false;
  if (value['negative_keywords_add'] !== undefined &&
    !v.forbidden(report, 'negative_keywords_add') &&
    !report) return false;
  if (value['negative_keywords_remove'] !== undefined &&
    !v.forbidden(report, 'negative_keywords_remove') &&
    !report) return false;
  return value['optimization_goals'] === undefined || v.forbidden(report, 'optimization_goals');
}

function matchPackageControlWithBudget(value: v.Fields, report?: v.Report): boolean {
  return value['budget'] !== undefined || v.missing(report, value, ['budget']);
}

function matchPackageControlWithDailyBudgetCap(value: v.Fields, report?: v.Report): boolean {
  return value['daily_budget_cap'] !== undefined || v.missing(report, value, ['daily_budget_cap']);
}

function matchPackageControlWithMinSpendTarget(value: v.Fields, report?: v.Report): boolean {
  return value['min_spend_target'] !== undefined || v.missing(report, value, ['min_spend_target']);
}

function matchPackageControlWithImpressions(value: v.Fields, report?: v.Report): boolean {
  return value['impressions'] !== undefined || v.missing(report, value, ['impressions']);
}

function matchPackageControlWithPacing(value: v.Fields, report?: v.Report): boolean {
  return value['pacing'] !== undefined || v.missing(report, value, ['pacing']);
}

function matchPackageControlWithBidding(value: v.Fields, report?: v.Report): boolean {
  return value['bidding'] !== undefined || v.missing(report, value, ['bidding']);
}

function matchPackageControlWithPaused(value: v.Fields, report?: v.Report): boolean {
  return value['paused'] !== undefined || v.missing(report, value, ['paused']);
}

function matchPackageControlWithCanceled(value: v.Fields, report?: v.Report): boolean {
  return value['canceled'] !== undefined || v.missing(report, value, ['canceled']);
}

function matchPackageControlWithTargetingOverlay(value: v.Fields, report?: v.Report): boolean {
  return value['targeting_overlay'] !== undefined ||
    v.missing(report, value, ['targeting_overlay']);
}

function matchPackageControlWithCatalogIds(value: v.Fields, report?: v.Report): boolean {
  return value['catalog_ids'] !== undefined || v.missing(report, value, ['catalog_ids']);
}

function matchPackageControlWithKeywordTargetsAdd(value: v.Fields, report?: v.Report): boolean {
  return value['keyword_targets_add'] !== undefined ||
    v.missing(report, value, ['keyword_targets_add']);
}

function matchPackageControlWithKeywordTargetsRemove(value: v.Fields, report?: v.Report): boolean {
  return value['keyword_targets_remove'] !== undefined ||
    v.missing(report, value, ['keyword_targets_remove']);
}

function matchPackageControlWithNegativeKeywordsAdd(value: v.Fields, report?: v.Report): boolean {
  return value['negative_keywords_add'] !== undefined ||
    v.missing(report, value, ['negative_keywords_add']);
}

function matchPackageControlWithNegativeKeywordsRemove(value: v.Fields, report?: v.Report): boolean {
  return value['negative_keywords_remove'] !== undefined ||
    v.missing(report, value, ['negative_keywords_remove']);
}

function matchPackageControlWithOptimizationGoals(value: v.Fields, report?: v.Report): boolean {
  return value['optimization_goals'] !== undefined ||
    v.missing(report, value, ['optimization_goals']);
}
