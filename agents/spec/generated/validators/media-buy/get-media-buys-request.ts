import * as v from '../../support/validation.js';
import { checkAccountRef } from '../core/account-ref.js';
import { checkContext } from '../core/context.js';
import { checkExt } from '../core/ext.js';
import { checkPaginationRequest } from '../core/pagination-request.js';
import {
  checkVersionEnvelopeAdcpMajorVersion,
  checkVersionEnvelopeAdcpVersion,
} from '../core/version-envelope.js';
import { checkIndicatorType } from '../enums/indicator-type.js';
import { checkMediaBuyStatus } from '../enums/media-buy-status.js';

export function checkGetMediaBuysRequest(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'account': valid = checkAccountRef(item, at); break;
      case 'media_buy_ids': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'status_filter': valid = matchStatusFilter(item, at); break;
      case 'indicator_types': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkIndicatorType, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'include_snapshot': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'include_history': valid = v.integer(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)) &&
        v.maximum(item, 1000, at); break;
      case 'include_webhook_activity': valid = typeof item === 'boolean' ||
        v.boolean(item, at); break;
      case 'webhook_activity_limit': valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)) &&
        v.maximum(item, 200, at); break;
      case 'pagination': valid = checkPaginationRequest(item, at); break;
      case 'context': valid = checkContext(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      case 'adcp_version': valid = checkVersionEnvelopeAdcpVersion(item, at); break;
      case 'adcp_major_version': valid = checkVersionEnvelopeAdcpMajorVersion(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchStatusFilter(value: unknown, report?: v.Report): boolean {
  return checkMediaBuyStatus(value) ||
    matchStatusFilterArray(value) ||
    v.unmatched(report, 'oneOf', value, [checkMediaBuyStatus, matchStatusFilterArray]);
}

function matchStatusFilterArray(value: unknown, report?: v.Report): boolean {
  return v.array(value, report) &&
    v.items(value, checkMediaBuyStatus, report) &&
    v.minItems(value, 1, report);
}
