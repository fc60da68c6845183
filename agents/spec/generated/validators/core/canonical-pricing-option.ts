import * as v from '../../support/validation.js';
import { checkAdjustmentKind } from '../enums/adjustment-kind.js';
import { checkEventType } from '../enums/event-type.js';
import { checkPriceBreakdown } from '../pricing-options/price-breakdown.js';
import { checkPriceGuidance } from '../pricing-options/price-guidance.js';

const choices = /* @__PURE__ */ v.choices([
  'cpm', 'vcpm', 'cpc', 'cpcv', 'cpv', 'cpp', 'cpa', 'revenue_share', 'flat_rate', 'time',
]);
const pattern = /^[A-Z]{3}$/u;
const choices2 = /* @__PURE__ */ v.choices(['cpv', 'cpp', 'time']);

export function checkCanonicalPricingOption(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasFixedPrice = false;
  let hasFloorPrice = false;
  let hasEventType = false;
  let hasPricingModel = false;
  let hasEventSourceId = false;
  let hasCommissionRate = false;
  let hasCommissionBasisDescription = false;
  let hasParameters = false;
  let hasCustomEventName = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'pricing_option_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'pricing_model': required++; hasPricingModel = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'currency': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      case 'fixed_price': hasFixedPrice = true; valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'floor_price': hasFloorPrice = true; valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'price_guidance': valid = checkPriceGuidance(item, at); break;
      case 'min_spend_per_package': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'price_breakdown': valid = checkPriceBreakdown(item, at); break;
      case 'eligible_adjustments': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkAdjustmentKind, at) &&
        v.uniqueItems(item, at); break;
      case 'parameters': hasParameters = true; valid = v.object(item, at) &&
        v.jsonFields(item); break;
      case 'event_type': hasEventType = true; valid = checkEventType(item, at); break;
      case 'custom_event_name': hasCustomEventName = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'event_source_id': hasEventSourceId = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'commission_rate': hasCommissionRate = true; valid = v.number(item, at) &&
        v.exclusiveMinimum(item, 0, at) &&
        v.maximum(item, 1, at); break;
      case 'commission_basis_description': hasCommissionBasisDescription = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 1000, at); break;
      default: valid = v.unexpected(at, [
        'pricing_option_id', 'pricing_model', 'currency', 'fixed_price', 'floor_price',
        'price_guidance', 'min_spend_per_package', 'price_breakdown', 'eligible_adjustments',
        'parameters', 'event_type', 'custom_event_name', 'event_source_id', 'commission_rate',
        'commission_basis_description',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 3 &&
    !v.missing(report, value, ['pricing_option_id', 'pricing_model', 'currency']) &&
    !report) return false;
  if (hasFixedPrice &&
    hasFloorPrice &&
    !v.forbidden(report, 'fixed_price', 'floor_price') &&
    !report) return false;
  if (hasPricingModel &&
    v.constant(value['pricing_model'], 'cpa') &&
    !(hasEventType && hasFixedPrice) &&
    !v.missing(report, value, ['event_type', 'fixed_price']) &&
    !report) return false;
  if (hasPricingModel &&
    v.constant(value['pricing_model'], 'revenue_share') &&
    !(hasEventType && hasEventSourceId && hasCommissionRate && hasCommissionBasisDescription) &&
    !v.missing(report, value, [
        'event_type', 'event_source_id', 'commission_rate', 'commission_basis_description',
      ]) &&
    !report) return false;
  if (hasPricingModel &&
    v.member(value['pricing_model'], choices2) &&
    !hasParameters &&
    !v.missing(report, value, ['parameters']) &&
    !report) return false;
  return !(hasEventType && v.constant(value['event_type'], 'custom')) ||
    hasCustomEventName ||
    v.missing(report, value, ['custom_event_name']);
}
