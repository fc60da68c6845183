import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices(['cap', 'target']);
const choices2 = /* @__PURE__ */ v.choices(['floor', 'target']);
const choices3 = /* @__PURE__ */ v.choices([
  'automatic', 'bid_amount', 'max_bid', 'cost_per', 'roas',
]);
const choices4 = /* @__PURE__ */ v.choices(['max_bid_with_cost_per', 'max_bid_with_roas']);

export function checkBiddingPolicyCapability(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'media_buy': valid = checkBiddingPolicyCapabilityScopeCapability(item, at); break;
      case 'package': valid = checkBiddingPolicyCapabilityScopeCapability(item, at); break;
      default: valid = v.unexpected(at, ['media_buy', 'package']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return v.minProperties(value, 1, report);
}

export function checkBiddingPolicyCapabilityMaxBidWithCostPer(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'kind': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'max_bid_with_cost_per', at); break;
      case 'cost_per_strengths': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchCostPerStrengthsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      default: valid = v.unexpected(at, ['kind', 'cost_per_strengths']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['kind', 'cost_per_strengths']);
}

function matchCostPerStrengthsItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}

export function checkBiddingPolicyCapabilityMaxBidWithRoas(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'kind': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'max_bid_with_roas', at); break;
      case 'roas_strengths': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchRoasStrengthsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      default: valid = v.unexpected(at, ['kind', 'roas_strengths']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['kind', 'roas_strengths']);
}

function matchRoasStrengthsItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices2, report);
}

export function checkBiddingPolicyCapabilityPolicyProfile(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let hasModes = false;
  let hasCostPerStrengths = false;
  let hasRoasStrengths = false;
  let hasSupportedCombinations = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'modes': hasModes = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchModesItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'cost_per_strengths': hasCostPerStrengths = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchCostPerStrengthsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'roas_strengths': hasRoasStrengths = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchRoasStrengthsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'supported_combinations': hasSupportedCombinations = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchSupportedCombinationsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      default: valid = v.unexpected(at, [
        'modes', 'cost_per_strengths', 'roas_strengths', 'supported_combinations',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (!((hasModes &&
          (!v.array(value['modes']) ||
            v.contains(value['modes'], matchModesContains, [1], 'equal to "cost_per"')))
        ? (hasCostPerStrengths || v.missing(report, value, ['cost_per_strengths']))
        : (!hasCostPerStrengths || v.forbidden(report, 'cost_per_strengths'))) &&
    !report) return false;
  if (!((hasModes &&
          (!v.array(value['modes']) ||
            v.contains(value['modes'], matchModesContains2, [1], 'equal to "roas"')))
        ? (hasRoasStrengths || v.missing(report, value, ['roas_strengths']))
        : (!hasRoasStrengths || v.forbidden(report, 'roas_strengths'))) &&
    !report) return false;
  return hasModes ||
    hasSupportedCombinations ||
    v.unmatched(report, 'anyOf', value, [
      matchPolicyProfileWithModes, matchPolicyProfileWithSupportedCombinations,
    ]);
}

function matchModesItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices3, report);
}

function matchSupportedCombinationsItems(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickSupportedCombinationsItems(value, report);
}

function pickSupportedCombinationsItems(value: v.Fields, report?: v.Report): boolean {
  const tag = value['kind'];
  switch (tag) {
    case 'max_bid_with_cost_per': return checkBiddingPolicyCapabilityMaxBidWithCostPer(value, report);
    case 'max_bid_with_roas': return checkBiddingPolicyCapabilityMaxBidWithRoas(value, report);
    default: return v.wrongTag(report, value, 'kind', choices4);
  }
}

function matchModesContains(value: unknown, report?: v.Report): boolean {
  return v.constant(value, 'cost_per', report);
}

function matchModesContains2(value: unknown, report?: v.Report): boolean {
  return v.constant(value, 'roas', report);
}

function matchPolicyProfileWithModes(value: v.Fields, report?: v.Report): boolean {
  return value['modes'] !== undefined || v.missing(report, value, ['modes']);
}

function matchPolicyProfileWithSupportedCombinations(value: v.Fields, report?: v.Report): boolean {
  return value['supported_combinations'] !== undefined ||
    v.missing(report, value, ['supported_combinations']);
}

export function checkBiddingPolicyCapabilityScopeCapability(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'fixed': valid = checkBiddingPolicyCapabilityPolicyProfile(item, at); break;
      case 'seller_optimized': valid = checkBiddingPolicyCapabilityPolicyProfile(item, at); break;
      default: valid = v.unexpected(at, ['fixed', 'seller_optimized']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return v.minProperties(value, 1, report);
}
