import * as v from '../../support/validation.js';
import { checkBrandKey } from '../core/brand-key.js';
import { checkCanonicalAccountRef } from '../core/canonical-account-ref.js';
import { checkContext } from '../core/context.js';
import { checkPushNotificationConfig } from '../core/push-notification-config.js';
import {
  checkVersionEnvelopeAdcpMajorVersion,
  checkVersionEnvelopeAdcpVersion,
} from '../core/version-envelope.js';
import { checkProductDiscoveryCriteria } from './product-discovery-criteria.js';
import { checkProductFields } from './product-fields.js';

const pattern = /^[A-Za-z0-9_.:-]*$/u;

export function checkListProductsRequest(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let hasIfPricingVersion = false;
  let hasIfFeedVersion = false;
  let hasBrand = false;
  let hasAccount = false;
  let hasCriteria = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'adcp_version': valid = checkVersionEnvelopeAdcpVersion(item, at); break;
      case 'adcp_major_version': valid = checkVersionEnvelopeAdcpMajorVersion(item, at); break;
      case 'idempotency_key': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 16, at) &&
        v.maxLength(item, 255, at) &&
        v.countedPattern(item, pattern, 16, 255, at); break;
      case 'context_id': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'context': valid = checkContext(item, at); break;
      case 'governance_context': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 4096, at); break;
      case 'push_notification_config': valid = checkPushNotificationConfig(item, at); break;
      case 'account': hasAccount = true; valid = checkCanonicalAccountRef(item, at); break;
      case 'brand': hasBrand = true; valid = checkBrandKey(item, at); break;
      case 'criteria': hasCriteria = true; valid = checkProductDiscoveryCriteria(item, at); break;
      case 'fields': valid = checkProductFields(item, at); break;
      case 'cursor': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'max_results': valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)) &&
        v.maximum(item, 100, at); break;
      case 'if_feed_version': hasIfFeedVersion = true; valid = typeof item === 'string' ||
        v.string(item, at); break;
      case 'if_pricing_version': hasIfPricingVersion = true; valid = typeof item === 'string' ||
        v.string(item, at); break;
      default: valid = v.unexpected(at, [
        'adcp_version', 'adcp_major_version', 'idempotency_key', 'context_id', 'context',
        'governance_context', 'push_notification_config', 'account', 'brand', 'criteria', 'fields',
        'cursor', 'max_results', 'if_feed_version', 'if_pricing_version',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (hasIfPricingVersion &&
    !hasIfFeedVersion &&
    !v.missing(report, value, ['if_feed_version'], 'if_pricing_version') &&
    !report) return false;
  if (hasCriteria &&
    matchCriteria(value['criteria']) &&
    !hasBrand &&
    !(hasAccount && matchListProductsRequestWithAccount(value)) &&
    !v.unmatched(report, 'anyOf', value, [
        matchListProductsRequestWithBrand, matchListProductsRequestWithAccount,
      ]) &&
    !report) return false;
  return !(hasAccount && hasBrand && matchAccount(value['account'])) ||
    v.excluded(report, 'that matches media-buy/list-products-request.json#/allOf/1/not');
}

function matchCriteria(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    if (value['catalog'] === undefined &&
      !v.missing(report, value, ['catalog']) &&
      !report) return false;
  }
  return v.json(value);
}

function matchListProductsRequestWithAccount(value: v.Fields, report?: v.Report): boolean {
  if (value['account'] === undefined &&
    !v.missing(report, value, ['account']) &&
    !report) return false;
  return value['account'] === undefined ||
    matchAccount(value['account'], report?.known(value, 'account'));
}

function matchAccount(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    if (!(value['brand'] !== undefined && value['operator'] !== undefined) &&
      !v.missing(report, value, ['brand', 'operator']) &&
      !report) return false;
  }
  return v.json(value);
}

function matchListProductsRequestWithBrand(value: v.Fields, report?: v.Report): boolean {
  return value['brand'] !== undefined || v.missing(report, value, ['brand']);
}
