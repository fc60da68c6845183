import * as v from '../../support/validation.js';
import { checkAudienceEvidencePin } from '../core/audience-evidence-pin.js';
import { checkBiddingPolicy } from '../core/bidding-policy.js';
import { checkCanonicalMeasurementTerms } from '../core/canonical-measurement-terms.js';
import { checkCanonicalOptimizationGoal } from '../core/canonical-optimization-goal.js';
import { checkCanonicalPerformanceStandard } from '../core/canonical-performance-standard.js';
import { checkCanonicalPricingOption } from '../core/canonical-pricing-option.js';
import { checkContext } from '../core/context.js';
import { checkExt } from '../core/ext.js';
import { checkFormatOptionRef } from '../core/format-option-ref.js';
import { checkProductAudienceEvidenceRequirements } from '../core/product-audience-evidence-requirements.js';
import { checkTargetingInput } from '../core/targeting-input.js';
import { checkPacing } from '../enums/pacing.js';

export function checkProductPurchase(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'product_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'pricing_option_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'pricing': valid = checkCanonicalPricingOption(item, at); break;
      case 'format_option_refs': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkFormatOptionRef, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'catalog_ids': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchCatalogIdsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'budget': valid = v.number(item, at) && (item >= 0 || v.minimum(item, 0, at)); break;
      case 'daily_budget_cap': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'min_spend_target': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'impressions': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'start_time': valid = matchStartTime(item, at); break;
      case 'end_time': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'pacing': valid = checkPacing(item, at); break;
      case 'bidding': valid = checkBiddingPolicy(item, at); break;
      case 'targeting_overlay': valid = checkTargetingInput(item, at); break;
      case 'optimization_goals': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkCanonicalOptimizationGoal, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'audience_evidence_requirements': valid = checkProductAudienceEvidenceRequirements(item, at); break;
      case 'audience_evidence_pins': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkAudienceEvidencePin, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'agency_estimate_number': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 100, at); break;
      case 'context': valid = checkContext(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      case 'measurement_terms': valid = checkCanonicalMeasurementTerms(item, at); break;
      case 'performance_standards': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkCanonicalPerformanceStandard, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      default: valid = v.unexpected(at, [
        'product_id', 'pricing_option_id', 'pricing', 'format_option_refs', 'catalog_ids', 'budget',
        'daily_budget_cap', 'min_spend_target', 'impressions', 'start_time', 'end_time', 'pacing',
        'bidding', 'targeting_overlay', 'optimization_goals', 'audience_evidence_requirements',
        'audience_evidence_pins', 'agency_estimate_number', 'context', 'ext', 'measurement_terms',
        'performance_standards',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 2 &&
    !v.missing(report, value, ['product_id', 'pricing_option_id']) &&
    !report) return false;
  if (value['creatives'] !== undefined &&
    !v.forbidden(report, 'creatives') &&
    !report) return false;
  if (value['creative_assignments'] !== undefined &&
    !v.forbidden(report, 'creative_assignments') &&
    !report) return false;
  return value['catalogs'] === undefined || v.forbidden(report, 'catalogs');
}

function matchCatalogIdsItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.minLength(value, 1, report);
}

function matchStartTime(value: unknown, report?: v.Report): boolean {
  if (!v.string(value, report)) return false;
  if (!v.dateTime(value, report) && !report) return false;
  return !matchStartTimeExcluded(value) || v.excluded(report, 'equal to "asap"');
}

function matchStartTimeExcluded(value: unknown, report?: v.Report): boolean {
  return v.constant(value, 'asap', report);
}
