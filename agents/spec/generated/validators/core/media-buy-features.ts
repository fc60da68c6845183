import * as v from '../../support/validation.js';
import { checkBiddingPolicyCapability } from './bidding-policy-capability.js';

export function checkMediaBuyFeatures(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'inline_creative_management': valid = typeof item === 'boolean' ||
        v.boolean(item, at); break;
      case 'property_list_filtering': valid = typeof item === 'boolean' ||
        v.boolean(item, at); break;
      case 'catalog_management': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'catalog_item_availability_updates': valid = typeof item === 'boolean' ||
        v.boolean(item, at); break;
      case 'committed_metrics_supported': valid = typeof item === 'boolean' ||
        v.boolean(item, at); break;
      case 'seller_optimized_budget': valid = typeof item === 'boolean' ||
        v.boolean(item, at); break;
      case 'bidding_policy': valid = checkBiddingPolicyCapability(item, at); break;
      default: valid = typeof item === 'boolean' || v.boolean(item, at);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}
