import * as v from '../../support/validation.js';
import { checkProposalStatus } from '../enums/proposal-status.js';
import { checkCommercialTerms } from '../media-buy/commercial-terms.js';
import { checkCanonicalDeliveryForecast } from './canonical-delivery-forecast.js';
import { checkInsertionOrder } from './insertion-order.js';

const choices = /* @__PURE__ */ v.choices([
  'new_media_buy', 'media_buy_update', 'media_buy_cancellation',
]);
const pattern = /^sha256:[A-Za-z0-9_-]{43}$/u;
const pattern2 = /^[A-Za-z0-9_.:-]*$/u;
const pattern3 = /^[A-Z]{3}$/u;
const choices2 = /* @__PURE__ */ v.choices(['media_buy_update', 'media_buy_cancellation']);

export function checkCanonicalProposal(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasParentProposalId = false;
  let hasMediaBuyId = false;
  let hasBaseMediaBuyRevision = false;
  let hasProposalKind = false;
  let hasAcceptedAt = false;
  let hasProposalStatus = false;
  let hasExpiresAt = false;
  let hasCommercialTerms = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'proposal_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 255, at); break;
      case 'proposal_kind': required++; hasProposalKind = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'proposal_status': required++; hasProposalStatus = true; valid = checkProposalStatus(item, at); break;
      case 'name': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 500, at); break;
      case 'commercial_terms': required++; hasCommercialTerms = true; valid = checkCommercialTerms(item, at); break;
      case 'terms_digest': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      case 'parent_proposal_id': hasParentProposalId = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 255, at); break;
      case 'media_buy_id': hasMediaBuyId = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'opportunity_id': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 255, at) &&
        v.countedPattern(item, pattern2, 1, 255, at); break;
      case 'base_media_buy_revision': hasBaseMediaBuyRevision = true; valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'accepted_at': hasAcceptedAt = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'expires_at': hasExpiresAt = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'description': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 2000, at); break;
      case 'brief_alignment': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 2000, at); break;
      case 'insertion_order': valid = checkInsertionOrder(item, at); break;
      case 'total_budget_guidance': valid = matchTotalBudgetGuidance(item, at); break;
      case 'forecast': valid = checkCanonicalDeliveryForecast(item, at); break;
      default: valid = v.unexpected(at, [
        'proposal_id', 'proposal_kind', 'parent_proposal_id', 'media_buy_id', 'opportunity_id',
        'base_media_buy_revision', 'proposal_status', 'accepted_at', 'expires_at', 'name',
        'description', 'brief_alignment', 'commercial_terms', 'terms_digest', 'insertion_order',
        'total_budget_guidance', 'forecast',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 6 &&
    !v.missing(report, value, [
        'proposal_id', 'proposal_kind', 'proposal_status', 'name', 'commercial_terms',
        'terms_digest',
      ]) &&
    !report) return false;
  if (hasProposalKind &&
    v.member(value['proposal_kind'], choices2) &&
    !(hasParentProposalId && hasMediaBuyId && hasBaseMediaBuyRevision) &&
    !v.missing(report, value, [
        'parent_proposal_id', 'media_buy_id', 'base_media_buy_revision',
      ]) &&
    !report) return false;
  if (hasProposalStatus &&
    v.constant(value['proposal_status'], 'accepted') &&
    !(hasMediaBuyId && hasAcceptedAt) &&
    !v.missing(report, value, ['media_buy_id', 'accepted_at']) &&
    !report) return false;
  if (hasProposalStatus &&
    v.constant(value['proposal_status'], 'committed') &&
    !hasExpiresAt &&
    !v.missing(report, value, ['expires_at']) &&
    !report) return false;
  return !(hasProposalKind && v.constant(value['proposal_kind'], 'media_buy_cancellation')) ||
    !hasCommercialTerms ||
    matchCommercialTerms(value['commercial_terms'], report?.known(value, 'commercial_terms'));
}

function matchTotalBudgetGuidance(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasRecommended = false;
  let hasMin = false;
  let hasMax = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'currency': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern3, at); break;
      case 'min': hasMin = true; valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'recommended': hasRecommended = true; valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'max': hasMax = true; valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      default: valid = v.unexpected(at, ['min', 'recommended', 'max', 'currency']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 1 && !v.missing(report, value, ['currency']) && !report) return false;
  return hasRecommended ||
    hasMin ||
    hasMax ||
    v.unmatched(report, 'anyOf', value, [
      matchTotalBudgetGuidanceWithRecommended, matchTotalBudgetGuidanceWithMin,
      matchTotalBudgetGuidanceWithMax,
    ]);
}

function matchTotalBudgetGuidanceWithRecommended(value: v.Fields, report?: v.Report): boolean {
  return value['recommended'] !== undefined || v.missing(report, value, ['recommended']);
}

function matchTotalBudgetGuidanceWithMin(value: v.Fields, report?: v.Report): boolean {
  return value['min'] !== undefined || v.missing(report, value, ['min']);
}

function matchTotalBudgetGuidanceWithMax(value: v.Fields, report?: v.Report): boolean {
  return value['max'] !== undefined || v.missing(report, value, ['max']);
}

function matchCommercialTerms(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    if (value['cancellation_terms'] === undefined &&
      !v.missing(report, value, ['cancellation_terms']) &&
      !report) return false;
  }
  return v.json(value);
}
