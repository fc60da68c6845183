import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices(['cap', 'target']);
const choices2 = /* @__PURE__ */ v.choices(['floor', 'target']);

export function checkBiddingPolicy(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let hasAutomatic = false;
  let hasBidAmount = false;
  let hasMaxBid = false;
  let hasCostPer = false;
  let hasRoas = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'automatic': hasAutomatic = true; valid = (typeof item === 'boolean' || v.boolean(item, at)) &&
        v.constant(item, true, at); break;
      case 'bid_amount': hasBidAmount = true; valid = v.number(item, at) &&
        v.exclusiveMinimum(item, 0, at); break;
      case 'max_bid': hasMaxBid = true; valid = v.number(item, at) &&
        v.exclusiveMinimum(item, 0, at); break;
      case 'cost_per': hasCostPer = true; valid = matchCostPer(item, at); break;
      case 'roas': hasRoas = true; valid = matchRoas(item, at); break;
      default: valid = v.unexpected(at, ['automatic', 'bid_amount', 'max_bid', 'cost_per', 'roas']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (!v.minProperties(value, 1, report) && !report) return false;
  if (hasAutomatic &&
    hasBidAmount &&
    !v.forbidden(report, 'automatic', 'bid_amount') &&
    !report) return false;
  if (hasAutomatic &&
    hasMaxBid &&
    !v.forbidden(report, 'automatic', 'max_bid') &&
    !report) return false;
  if (hasAutomatic &&
    hasCostPer &&
    !v.forbidden(report, 'automatic', 'cost_per') &&
    !report) return false;
  if (hasAutomatic && hasRoas && !v.forbidden(report, 'automatic', 'roas') && !report) return false;
  if (hasBidAmount &&
    hasMaxBid &&
    !v.forbidden(report, 'bid_amount', 'max_bid') &&
    !report) return false;
  if (hasBidAmount &&
    hasCostPer &&
    !v.forbidden(report, 'bid_amount', 'cost_per') &&
    !report) return false;
  if (hasBidAmount &&
    hasRoas &&
    !v.forbidden(report, 'bid_amount', 'roas') &&
    !report) return false;
  return !hasCostPer || !hasRoas || v.forbidden(report, 'cost_per', 'roas');
}

function matchCostPer(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'amount': required++; valid = v.number(item, at) &&
        v.exclusiveMinimum(item, 0, at); break;
      case 'strength': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      default: valid = v.unexpected(at, ['amount', 'strength']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['amount', 'strength']);
}

function matchRoas(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'value': required++; valid = v.number(item, at) &&
        v.exclusiveMinimum(item, 0, at); break;
      case 'strength': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices2, at); break;
      default: valid = v.unexpected(at, ['value', 'strength']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['value', 'strength']);
}
