import * as v from '../../support/validation.js';
import { checkBiddingPolicy } from '../core/bidding-policy.js';
import { checkCatalog } from '../core/catalog.js';
import { checkContext } from '../core/context.js';
import { checkCreativeAsset } from '../core/creative-asset.js';
import { checkCreativeAssignment } from '../core/creative-assignment.js';
import { checkExt } from '../core/ext.js';
import { checkOptimizationGoal } from '../core/optimization-goal.js';
import { checkTargetingInput } from '../core/targeting-input.js';
import { checkMatchType } from '../enums/match-type.js';
import { checkPacing } from '../enums/pacing.js';

const choices = /* @__PURE__ */ v.choices(['cost_per', 'per_ad_spend']);

export function checkPackageUpdate(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasOptimizationGoals = false;
  let hasBidding = false;
  let hasBidPrice = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'package_id': required++; valid = typeof item === 'string' || v.string(item, at); break;
      case 'budget': valid = (v.number(item) || v.nil(item) || v.wrongType(at, item, 'a number or null')) &&
        (!v.number(item) || item >= 0 || v.minimum(item, 0, at)); break;
      case 'min_spend_target': valid = (v.number(item) || v.nil(item) || v.wrongType(at, item, 'a number or null')) &&
        (!v.number(item) || item >= 0 || v.minimum(item, 0, at)); break;
      case 'pacing': valid = checkPacing(item, at); break;
      case 'bid_price': hasBidPrice = true; valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'bidding': hasBidding = true; valid = matchBidding(item, at); break;
      case 'impressions': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'daily_budget_cap': valid = (v.number(item) || v.nil(item) || v.wrongType(at, item, 'a number or null')) &&
        (!v.number(item) || item >= 0 || v.minimum(item, 0, at)); break;
      case 'start_time': valid = matchStartTime(item, at); break;
      case 'end_time': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'paused': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'canceled': valid = (typeof item === 'boolean' || v.boolean(item, at)) &&
        v.constant(item, true, at); break;
      case 'cancellation_reason': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 500, at); break;
      case 'catalogs': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkCatalog, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'optimization_goals': hasOptimizationGoals = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkOptimizationGoal, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'targeting_overlay': valid = checkTargetingInput(item, at); break;
      case 'keyword_targets_add': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchKeywordTargetsAddItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'keyword_targets_remove': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchKeywordTargetsRemoveItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'negative_keywords_add': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchKeywordTargetsRemoveItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'negative_keywords_remove': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchKeywordTargetsRemoveItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'creative_assignments': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkCreativeAssignment, at); break;
      case 'creatives': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchCreativesItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.maxItems(item, 100, at); break;
      case 'context': valid = checkContext(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 1 && !v.missing(report, value, ['package_id']) && !report) return false;
  if (hasBidding &&
    v.object(value['bidding']) &&
    hasOptimizationGoals &&
    !matchOptimizationGoals(value['optimization_goals'], report?.known(value, 'optimization_goals')) &&
    !report) return false;
  if (value['product_id'] !== undefined &&
    !v.forbidden(report, 'product_id') &&
    !report) return false;
  if (value['format_ids'] !== undefined &&
    !v.forbidden(report, 'format_ids') &&
    !report) return false;
  if (value['format_option_refs'] !== undefined &&
    !v.forbidden(report, 'format_option_refs') &&
    !report) return false;
  if (value['format_kind'] !== undefined &&
    !v.forbidden(report, 'format_kind') &&
    !report) return false;
  if (value['params'] !== undefined && !v.forbidden(report, 'params') && !report) return false;
  if (value['capability_ids'] !== undefined &&
    !v.forbidden(report, 'capability_ids') &&
    !report) return false;
  if (value['pricing_option_id'] !== undefined &&
    !v.forbidden(report, 'pricing_option_id') &&
    !report) return false;
  if (value['budget_cap_timezone'] !== undefined &&
    !v.forbidden(report, 'budget_cap_timezone') &&
    !report) return false;
  return !(hasBidding && hasBidPrice && v.object(value['bidding'])) ||
    v.excluded(report, 'that matches media-buy/package-update.json#/not/anyOf/8');
}

function matchBidding(value: unknown, report?: v.Report): boolean {
  return checkBiddingPolicy(value) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [checkBiddingPolicy, v.nil]);
}

function matchStartTime(value: unknown, report?: v.Report): boolean {
  if (!v.string(value, report)) return false;
  if (!v.dateTime(value, report) && !report) return false;
  return !matchStartTimeExcluded(value) || v.excluded(report, 'equal to "asap"');
}

function matchStartTimeExcluded(value: unknown, report?: v.Report): boolean {
  return v.constant(value, 'asap', report);
}

function matchKeywordTargetsAddItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'keyword': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'match_type': required++; valid = checkMatchType(item, at); break;
      case 'bid_price': valid = v.number(item, at) && (item >= 0 || v.minimum(item, 0, at)); break;
      default: valid = v.unexpected(at, ['keyword', 'match_type', 'bid_price']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['keyword', 'match_type']);
}

function matchKeywordTargetsRemoveItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'keyword': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'match_type': required++; valid = checkMatchType(item, at); break;
      default: valid = v.unexpected(at, ['keyword', 'match_type']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['keyword', 'match_type']);
}

function matchCreativesItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  if (!checkCreativeAsset(value, report) && !report) return false;
  return value['localization'] === undefined || v.forbidden(report, 'localization');
}

function matchOptimizationGoals(value: unknown, report?: v.Report): boolean {
  if (!v.json(value) && !report) return false;
  return !matchOptimizationGoalsExcluded(value) ||
    v.excluded(report, 'that matches media-buy/package-update.json#/allOf/0/then/properties/optimization_goals/not');
}

function matchOptimizationGoalsExcluded(value: unknown, report?: v.Report): boolean {
  if (!v.json(value) && !report) return false;
  return !v.array(value) ||
    v.contains(value, matchOptimizationGoalsContains, [1], 'that matches media-buy/package-update.json#/allOf/0/then/properties/optimization_goals/not/contains', report);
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
