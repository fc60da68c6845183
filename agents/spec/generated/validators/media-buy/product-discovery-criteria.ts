import * as v from '../../support/validation.js';
import { checkCatalogSelection } from '../core/catalog-selection.js';
import { checkProductOfferFilters } from '../core/product-offer-filters.js';
import { checkTargetingOverlayRequirements } from '../core/targeting-overlay-requirements.js';
import { checkTargeting } from '../core/targeting.js';
import { checkOutcomeTarget } from './outcome-target.js';

export function checkProductDiscoveryCriteria(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'product_ids': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchProductIdsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'offer_filters': valid = checkProductOfferFilters(item, at); break;
      case 'targeting_overlay': valid = checkTargeting(item, at); break;
      case 'required_overlay_support': valid = checkTargetingOverlayRequirements(item, at); break;
      case 'outcome_target': valid = checkOutcomeTarget(item, at); break;
      case 'catalog': valid = checkCatalogSelection(item, at); break;
      case 'policy_ids': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchProductIdsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'ext': valid = v.object(item, at) && v.jsonFields(item); break;
      default: valid = v.unexpected(at, [
        'product_ids', 'offer_filters', 'targeting_overlay', 'required_overlay_support',
        'outcome_target', 'catalog', 'policy_ids', 'ext',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return v.minProperties(value, 1, report);
}

function matchProductIdsItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.minLength(value, 1, report);
}
