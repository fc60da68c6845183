import * as v from '../../support/validation.js';
import { checkAccountRef } from '../core/account-ref.js';
import { checkContext } from '../core/context.js';
import { checkExt } from '../core/ext.js';
import { checkPaginationRequest } from '../core/pagination-request.js';
import {
  checkVersionEnvelopeAdcpMajorVersion,
  checkVersionEnvelopeAdcpVersion,
} from '../core/version-envelope.js';

const choices = /* @__PURE__ */ v.choices([
  'active', 'pending_approval', 'rejected', 'payment_required', 'suspended', 'closed',
]);

export function checkListAccountsRequest(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'account': valid = checkAccountRef(item, at); break;
      case 'status': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'pagination': valid = checkPaginationRequest(item, at); break;
      case 'sandbox': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'include_webhook_activity': valid = typeof item === 'boolean' ||
        v.boolean(item, at); break;
      case 'webhook_activity_limit': valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)) &&
        v.maximum(item, 200, at); break;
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
