import * as v from '../../support/validation.js';
import { checkAccountRef } from '../core/account-ref.js';
import { checkBrandRef } from '../core/brand-ref.js';
import { checkBusinessEntity } from '../core/business-entity.js';
import { checkContext } from '../core/context.js';
import { checkExt } from '../core/ext.js';
import { checkNotificationConfig } from '../core/notification-config.js';
import { checkOperatorIdentity } from '../core/operator-identity.js';
import { checkOperatorUnit } from '../core/operator-unit.js';
import { checkPushNotificationConfig } from '../core/push-notification-config.js';
import {
  checkVersionEnvelopeAdcpMajorVersion,
  checkVersionEnvelopeAdcpVersion,
} from '../core/version-envelope.js';
import { checkBillingParty } from '../enums/billing-party.js';
import { checkCloudStorageProtocol } from '../enums/cloud-storage-protocol.js';
import { checkPaymentTerms } from '../enums/payment-terms.js';

const pattern = /^[A-Za-z0-9_.:-]*$/u;
const pattern2 = /^[a-z0-9](?:[a-z0-9-]*[a-z0-9])?(?:\.[a-z0-9](?:[a-z0-9-]*[a-z0-9])?)*$/u;
const pattern3 = /^[A-Z]{3}$/u;

export function checkSyncAccountsRequest(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'idempotency_key': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 16, at) &&
        v.maxLength(item, 255, at) &&
        v.countedPattern(item, pattern, 16, 255, at); break;
      case 'accounts': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchAccountsItems, at) &&
        v.maxItems(item, 1000, at); break;
      case 'delete_missing': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'dry_run': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'push_notification_config': valid = checkPushNotificationConfig(item, at); break;
      case 'context': valid = checkContext(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      case 'adcp_version': valid = checkVersionEnvelopeAdcpVersion(item, at); break;
      case 'adcp_major_version': valid = checkVersionEnvelopeAdcpMajorVersion(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['idempotency_key', 'accounts']);
}

function matchAccountsItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let hasOperatorIdentity = false;
  let hasRevision = false;
  let hasDestinationBillingEntity = false;
  let hasBrand = false;
  let hasAccount = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'account': hasAccount = true; valid = checkAccountRef(item, at); break;
      case 'revision': hasRevision = true; valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'operator_identity': hasOperatorIdentity = true; valid = checkOperatorIdentity(item, at); break;
      case 'destination_billing_entity': hasDestinationBillingEntity = true; valid = checkBusinessEntity(item, at); break;
      case 'brand': hasBrand = true; valid = checkBrandRef(item, at); break;
      case 'operator': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern2, at); break;
      case 'operator_unit': valid = checkOperatorUnit(item, at); break;
      case 'currency': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern3, at); break;
      case 'timezone': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'billing': valid = checkBillingParty(item, at); break;
      case 'billing_entity': valid = checkBusinessEntity(item, at); break;
      case 'payment_terms': valid = checkPaymentTerms(item, at); break;
      case 'sandbox': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'preferred_reporting_protocol': valid = checkCloudStorageProtocol(item, at); break;
      case 'notification_configs': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchNotificationConfigsItems, at) &&
        v.maxItems(item, 16, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (hasOperatorIdentity &&
    !hasRevision &&
    !v.missing(report, value, ['revision'], 'operator_identity') &&
    !report) return false;
  if (hasDestinationBillingEntity &&
    !(hasOperatorIdentity && hasRevision) &&
    !v.missing(report, value, ['operator_identity', 'revision'], 'destination_billing_entity') &&
    !report) return false;
  return (hasBrand && matchProvisioningMode(value)) ||
    (hasAccount && matchSettingsUpdateMode(value)) ||
    v.unmatched(report, 'oneOf', value, [matchProvisioningMode, matchSettingsUpdateMode]);
}

function matchNotificationConfigsItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  if (!checkNotificationConfig(value, report) && !report) return false;
  return value['authentication'] === undefined ||
    matchAuthentication(value['authentication'], report?.known(value, 'authentication'));
}

function matchAuthentication(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    if (value['credentials'] === undefined &&
      !v.missing(report, value, ['credentials']) &&
      !report) return false;
  }
  return v.json(value);
}

function matchProvisioningMode(value: v.Fields, report?: v.Report): boolean {
  if (!(value['brand'] !== undefined &&
        value['operator'] !== undefined &&
        value['billing'] !== undefined) &&
    !v.missing(report, value, ['brand', 'operator', 'billing']) &&
    !report) return false;
  if (value['account'] !== undefined && !v.forbidden(report, 'account') && !report) return false;
  if (value['revision'] !== undefined && !v.forbidden(report, 'revision') && !report) return false;
  if (value['operator_identity'] !== undefined &&
    !v.forbidden(report, 'operator_identity') &&
    !report) return false;
  return value['destination_billing_entity'] === undefined ||
    v.forbidden(report, 'destination_billing_entity');
}

function matchSettingsUpdateMode(value: v.Fields, report?: v.Report): boolean {
  if (value['account'] === undefined &&
    !v.missing(report, value, ['account']) &&
    !report) return false;
  if (value['brand'] !== undefined && !v.forbidden(report, 'brand') && !report) return false;
  if (value['operator'] !== undefined && !v.forbidden(report, 'operator') && !report) return false;
  if (value['operator_unit'] !== undefined &&
    !v.forbidden(report, 'operator_unit') &&
    !report) return false;
  if (value['currency'] !== undefined && !v.forbidden(report, 'currency') && !report) return false;
  if (value['timezone'] !== undefined && !v.forbidden(report, 'timezone') && !report) return false;
  return value['billing'] === undefined || v.forbidden(report, 'billing');
}
