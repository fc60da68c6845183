import * as v from '../../support/validation.js';
import { checkAccountRef } from '../core/account-ref.js';
import { checkContext } from '../core/context.js';
import { checkDatetimeRange } from '../core/datetime-range.js';
import { checkExt } from '../core/ext.js';
import {
  checkVersionEnvelopeAdcpMajorVersion,
  checkVersionEnvelopeAdcpVersion,
} from '../core/version-envelope.js';

const pattern = /^[A-Z]{3}$/u;

export function checkReportUsageRequest(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'idempotency_key': required++; valid = typeof item === 'string' ||
        v.string(item, at); break;
      case 'reporting_period': required++; valid = checkDatetimeRange(item, at); break;
      case 'usage': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchUsageItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'context': valid = checkContext(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      case 'adcp_version': valid = checkVersionEnvelopeAdcpVersion(item, at); break;
      case 'adcp_major_version': valid = checkVersionEnvelopeAdcpMajorVersion(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 3 ||
    v.missing(report, value, ['idempotency_key', 'reporting_period', 'usage']);
}

function matchUsageItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'account': required++; valid = checkAccountRef(item, at); break;
      case 'vendor_cost': required++; valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'currency': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      case 'media_buy_id': valid = typeof item === 'string' || v.string(item, at); break;
      case 'pricing_option_id': valid = typeof item === 'string' || v.string(item, at); break;
      case 'impressions': valid = v.integer(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'media_spend': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'conversions': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'conversion_value': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'commissionable_value': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'signal_agent_segment_id': valid = typeof item === 'string' || v.string(item, at); break;
      case 'standards_id': valid = typeof item === 'string' || v.string(item, at); break;
      case 'rights_id': valid = typeof item === 'string' || v.string(item, at); break;
      case 'creative_id': valid = typeof item === 'string' || v.string(item, at); break;
      case 'build_variant_id': valid = typeof item === 'string' || v.string(item, at); break;
      case 'property_list_id': valid = typeof item === 'string' || v.string(item, at); break;
      case 'final': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'finalized_at': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'measurement_window': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 50, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 3 || v.missing(report, value, ['account', 'vendor_cost', 'currency']);
}
