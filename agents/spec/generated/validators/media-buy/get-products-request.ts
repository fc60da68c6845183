import * as v from '../../support/validation.js';
import { checkAccountRef } from '../core/account-ref.js';
import { checkBrandRef } from '../core/brand-ref.js';
import { checkCatalog } from '../core/catalog.js';
import { checkContext } from '../core/context.js';
import { checkDuration } from '../core/duration.js';
import { checkExt } from '../core/ext.js';
import { checkPaginationRequest } from '../core/pagination-request.js';
import { checkProductFilters } from '../core/product-filters.js';
import { checkPropertyListRef } from '../core/property-list-ref.js';
import { checkPushNotificationConfig } from '../core/push-notification-config.js';
import { checkTargetingOverlayRequirements } from '../core/targeting-overlay-requirements.js';
import { checkTargeting } from '../core/targeting.js';
import {
  checkVersionEnvelopeAdcpMajorVersion,
  checkVersionEnvelopeAdcpVersion,
} from '../core/version-envelope.js';
import { checkDeliveryType } from '../enums/delivery-type.js';

const choices = /* @__PURE__ */ v.choices(['brief', 'wholesale', 'refine']);
const pattern = /^[A-Za-z0-9_.:-]*$/u;
const choices2 = /* @__PURE__ */ v.choices(['include', 'omit', 'more_like_this']);
const choices3 = /* @__PURE__ */ v.choices(['include', 'omit', 'finalize']);
const choices4 = /* @__PURE__ */ v.choices(['request', 'product', 'proposal']);
const choices5 = /* @__PURE__ */ v.choices([
  'product_id', 'name', 'description', 'publisher_properties', 'channels', 'video_placement_types',
  'audio_distribution_types', 'sponsored_placement_types', 'social_placement_surfaces',
  'format_ids', 'format_options', 'placements', 'delivery_type', 'exclusivity', 'pricing_options',
  'forecast', 'outcome_measurement', 'delivery_measurement', 'reporting_capabilities',
  'creative_policy', 'catalog_types', 'metric_optimization', 'conversion_tracking',
  'data_provider_signals', 'included_signals', 'signal_targeting_allowed',
  'signal_targeting_options', 'signal_targeting_rules', 'demographic_targeting', 'overlay_support',
  'targeting_resolution', 'audience_evidence', 'audience_evidence_selections',
  'max_optimization_goals', 'catalog_match', 'collections', 'collection_targeting_allowed',
  'installments', 'brief_relevance', 'is_custom', 'expires_at', 'product_card',
  'product_card_detailed', 'enforced_policies', 'trusted_match',
]);

export function checkGetProductsRequest(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasCatalog = false;
  let hasBrand = false;
  let hasIfPricingVersion = false;
  let hasIfWholesaleFeedVersion = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'buying_mode': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'idempotency_key': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 16, at) &&
        v.maxLength(item, 255, at) &&
        v.countedPattern(item, pattern, 16, 255, at); break;
      case 'brief': valid = typeof item === 'string' || v.string(item, at); break;
      case 'refine': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchRefineItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'brand': hasBrand = true; valid = checkBrandRef(item, at); break;
      case 'catalog': hasCatalog = true; valid = checkCatalog(item, at); break;
      case 'account': valid = checkAccountRef(item, at); break;
      case 'preferred_delivery_types': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkDeliveryType, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'filters': valid = checkProductFilters(item, at); break;
      case 'targeting_overlay': valid = checkTargeting(item, at); break;
      case 'required_overlay_support': valid = checkTargetingOverlayRequirements(item, at); break;
      case 'property_list': valid = checkPropertyListRef(item, at); break;
      case 'fields': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchFieldsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'time_budget': valid = checkDuration(item, at); break;
      case 'push_notification_config': valid = checkPushNotificationConfig(item, at); break;
      case 'pagination': valid = checkPaginationRequest(item, at); break;
      case 'if_wholesale_feed_version': hasIfWholesaleFeedVersion = true; valid = typeof item === 'string' ||
        v.string(item, at); break;
      case 'if_pricing_version': hasIfPricingVersion = true; valid = typeof item === 'string' ||
        v.string(item, at); break;
      case 'context': valid = checkContext(item, at); break;
      case 'required_policies': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      case 'adcp_version': valid = checkVersionEnvelopeAdcpVersion(item, at); break;
      case 'adcp_major_version': valid = checkVersionEnvelopeAdcpMajorVersion(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 1 && !v.missing(report, value, ['buying_mode']) && !report) return false;
  if (hasCatalog &&
    !hasBrand &&
    !v.missing(report, value, ['brand'], 'catalog') &&
    !report) return false;
  if (hasIfPricingVersion &&
    !hasIfWholesaleFeedVersion &&
    !v.missing(report, value, ['if_wholesale_feed_version'], 'if_pricing_version') &&
    !report) return false;
  return (!hasIfWholesaleFeedVersion && !hasIfPricingVersion) ||
    matchGetProductsRequestConsequenceWholesale(value, report);
}

function matchRefineItems(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickRefineItems(value, report);
}

function pickRefineItems(value: v.Fields, report?: v.Report): boolean {
  const tag = value['scope'];
  switch (tag) {
    case 'request': return matchRefineItemsRequest(value, report);
    case 'product': return matchRefineItemsProduct(value, report);
    case 'proposal': return matchRefineItemsProposal(value, report);
    default: return v.wrongTag(report, value, 'scope', choices4);
  }
}

function matchRefineItemsRequest(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'scope': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'request', at); break;
      case 'ask': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      default: valid = v.unexpected(at, ['scope', 'ask']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['scope', 'ask']);
}

function matchRefineItemsProduct(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'scope': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'product', at); break;
      case 'product_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'action': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices2, at); break;
      case 'ask': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      default: valid = v.unexpected(at, ['scope', 'product_id', 'action', 'ask']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['scope', 'product_id']);
}

function matchRefineItemsProposal(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'scope': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'proposal', at); break;
      case 'proposal_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'action': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices3, at); break;
      case 'ask': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      default: valid = v.unexpected(at, ['scope', 'proposal_id', 'action', 'ask']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['scope', 'proposal_id']);
}

function matchFieldsItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices5, report);
}

function matchGetProductsRequestConsequenceWholesale(value: v.Fields, report?: v.Report): boolean {
  if (value['buying_mode'] === undefined &&
    !v.missing(report, value, ['buying_mode']) &&
    !report) return false;
  return value['buying_mode'] === undefined ||
    v.constant(value['buying_mode'], 'wholesale', report?.known(value, 'buying_mode'));
}
