import * as v from '../../support/validation.js';
import { checkProductChangeMap } from '../core/product-change-map.js';
import { checkProductDiscoveryCriteria } from './product-discovery-criteria.js';
import { checkProposalBudgetConstraint } from './proposal-budget-constraint.js';

const choices = /* @__PURE__ */ v.choices(['revise', 'finalize']);
const choices2 = /* @__PURE__ */ v.choices(['amendment', 'cancellation']);
const pattern = /^[A-Z]{3}$/u;
const choices3 = /* @__PURE__ */ v.choices(['finalize', 'revise']);

export function checkProposalRefinement(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'proposal_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'action': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'change_kind': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices2, at); break;
      case 'constraints': valid = matchConstraints(item, at); break;
      case 'product_changes': valid = checkProductChangeMap(item, at); break;
      case 'alternatives': valid = matchAlternatives(item, at); break;
      case 'ask': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'criteria': valid = checkProductDiscoveryCriteria(item, at); break;
      default: valid = v.unexpected(at, [
        'proposal_id', 'action', 'change_kind', 'constraints', 'product_changes', 'alternatives',
        'ask', 'criteria',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 1 && !v.missing(report, value, ['proposal_id']) && !report) return false;
  return pickProposalRefinement(value, report);
}

function matchConstraints(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'total_budget': valid = checkProposalBudgetConstraint(item, at); break;
      case 'cpm': valid = matchCpm(item, at); break;
      case 'impressions': valid = matchImpressions(item, at); break;
      case 'flight': valid = matchFlight(item, at); break;
      default: valid = v.unexpected(at, ['total_budget', 'cpm', 'impressions', 'flight']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return v.minProperties(value, 1, report);
}

function matchCpm(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'max': required++; valid = v.number(item, at) && v.exclusiveMinimum(item, 0, at); break;
      case 'currency': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      default: valid = v.unexpected(at, ['max', 'currency']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['max', 'currency']);
}

function matchImpressions(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'min': required++; valid = v.number(item, at) && v.exclusiveMinimum(item, 0, at); break;
      default: valid = v.unexpected(at, ['min']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['min']);
}

function matchFlight(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let hasStartNoLaterThan = false;
  let hasEndNoEarlierThan = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'start_no_later_than': hasStartNoLaterThan = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'end_no_earlier_than': hasEndNoEarlierThan = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      default: valid = v.unexpected(at, ['start_no_later_than', 'end_no_earlier_than']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return hasStartNoLaterThan ||
    hasEndNoEarlierThan ||
    v.unmatched(report, 'anyOf', value, [
      matchFlightWithStartNoLaterThan, matchFlightWithEndNoEarlierThan,
    ]);
}

function matchFlightWithStartNoLaterThan(value: v.Fields, report?: v.Report): boolean {
  return value['start_no_later_than'] !== undefined ||
    v.missing(report, value, ['start_no_later_than']);
}

function matchFlightWithEndNoEarlierThan(value: v.Fields, report?: v.Report): boolean {
  return value['end_no_earlier_than'] !== undefined ||
    v.missing(report, value, ['end_no_earlier_than']);
}

function matchAlternatives(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'count': required++; valid = v.integer(item, at) &&
        (item >= 2 || v.minimum(item, 2, at)) &&
        v.maximum(item, 10, at); break;
      default: valid = v.unexpected(at, ['count']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['count']);
}

function pickProposalRefinement(value: v.Fields, report?: v.Report): boolean {
  const tag = value['action'];
  switch (tag) {
    case 'finalize': return matchProposalRefinementFinalize(value, report);
    case 'revise': return matchProposalRefinementRevise(value, report);
    default: return v.wrongTag(report, value, 'action', choices3);
  }
}

function matchProposalRefinementFinalize(value: v.Fields, report?: v.Report): boolean {
  if (value['action'] === undefined &&
    !v.missing(report, value, ['action']) &&
    !report) return false;
  if (value['action'] !== undefined &&
    !(v.string(value['action'], report?.known(value, 'action')) &&
        v.constant(value['action'], 'finalize', report?.known(value, 'action'))) &&
    !report) return false;
  if (value['change_kind'] !== undefined &&
    !v.forbidden(report, 'change_kind') &&
    !report) return false;
  if (value['constraints'] !== undefined &&
    !v.forbidden(report, 'constraints') &&
    !report) return false;
  if (value['product_changes'] !== undefined &&
    !v.forbidden(report, 'product_changes') &&
    !report) return false;
  if (value['alternatives'] !== undefined &&
    !v.forbidden(report, 'alternatives') &&
    !report) return false;
  if (value['ask'] !== undefined && !v.forbidden(report, 'ask') && !report) return false;
  return value['criteria'] === undefined || v.forbidden(report, 'criteria');
}

function matchProposalRefinementRevise(value: v.Fields, report?: v.Report): boolean {
  if (value['action'] === undefined &&
    !v.missing(report, value, ['action']) &&
    !report) return false;
  if (value['action'] !== undefined &&
    !(v.string(value['action'], report?.known(value, 'action')) &&
        v.constant(value['action'], 'revise', report?.known(value, 'action'))) &&
    !report) return false;
  return value['constraints'] !== undefined ||
    value['product_changes'] !== undefined ||
    value['alternatives'] !== undefined ||
    value['ask'] !== undefined ||
    value['criteria'] !== undefined ||
    (v.constant(value['change_kind'], 'cancellation') &&
      matchProposalRefinementCancellation(value)) ||
    v.unmatched(report, 'anyOf', value, [
      matchProposalRefinementWithConstraints, matchProposalRefinementWithProductChanges,
      matchProposalRefinementWithAlternatives, matchProposalRefinementWithAsk,
      matchProposalRefinementWithCriteria, matchProposalRefinementCancellation,
    ]);
}

function matchProposalRefinementCancellation(value: v.Fields, report?: v.Report): boolean {
  if (value['change_kind'] === undefined &&
    !v.missing(report, value, ['change_kind']) &&
    !report) return false;
  return value['change_kind'] === undefined ||
    (v.string(value['change_kind'], report?.known(value, 'change_kind')) &&
      v.constant(value['change_kind'], 'cancellation', report?.known(value, 'change_kind')));
}

function matchProposalRefinementWithConstraints(value: v.Fields, report?: v.Report): boolean {
  return value['constraints'] !== undefined || v.missing(report, value, ['constraints']);
}

function matchProposalRefinementWithProductChanges(value: v.Fields, report?: v.Report): boolean {
  return value['product_changes'] !== undefined || v.missing(report, value, ['product_changes']);
}

function matchProposalRefinementWithAlternatives(value: v.Fields, report?: v.Report): boolean {
  return value['alternatives'] !== undefined || v.missing(report, value, ['alternatives']);
}

function matchProposalRefinementWithAsk(value: v.Fields, report?: v.Report): boolean {
  return value['ask'] !== undefined || v.missing(report, value, ['ask']);
}

function matchProposalRefinementWithCriteria(value: v.Fields, report?: v.Report): boolean {
  return value['criteria'] !== undefined || v.missing(report, value, ['criteria']);
}
