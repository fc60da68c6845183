import * as v from '../../support/validation.js';
import { checkAccountRef } from '../core/account-ref.js';
import { checkContext } from '../core/context.js';
import { checkDestination } from '../core/destination.js';
import { checkExt } from '../core/ext.js';
import {
  checkVersionEnvelopeAdcpMajorVersion,
  checkVersionEnvelopeAdcpVersion,
} from '../core/version-envelope.js';

const pattern = /^[A-Za-z0-9_.:-]*$/u;
const choices = /* @__PURE__ */ v.choices(['activate', 'deactivate']);
const pattern2 = /* @__PURE__ */ v.expression('^[\\x20-\\x7E]+$', 'u');

export function checkActivateSignalRequest(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'signal_agent_segment_id': required++; valid = typeof item === 'string' ||
        v.string(item, at); break;
      case 'destinations': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkDestination, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'idempotency_key': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 16, at) &&
        v.maxLength(item, 255, at) &&
        v.countedPattern(item, pattern, 16, 255, at); break;
      case 'action': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'pricing_option_id': valid = typeof item === 'string' || v.string(item, at); break;
      case 'governance_context': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 4096, at) &&
        v.pattern(item, pattern2, at); break;
      case 'account': valid = checkAccountRef(item, at); break;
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
    v.missing(report, value, ['idempotency_key', 'signal_agent_segment_id', 'destinations']);
}
