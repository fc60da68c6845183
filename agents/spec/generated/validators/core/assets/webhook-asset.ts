import * as v from '../../../support/validation.js';
import { checkHttpMethod } from '../../enums/http-method.js';
import { checkUniversalMacro } from '../../enums/universal-macro.js';
import { checkWebhookResponseType } from '../../enums/webhook-response-type.js';
import { checkWebhookSecurityMethod } from '../../enums/webhook-security-method.js';
import { checkProvenance } from '../provenance.js';

export function checkWebhookAsset(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'asset_type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'webhook', at); break;
      case 'url': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'response_type': required++; valid = checkWebhookResponseType(item, at); break;
      case 'security': required++; valid = matchSecurity(item, at); break;
      case 'method': valid = checkHttpMethod(item, at); break;
      case 'timeout_ms': valid = v.integer(item, at) &&
        (item >= 10 || v.minimum(item, 10, at)) &&
        v.maximum(item, 5000, at); break;
      case 'supported_macros': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchSupportedMacrosItems, at); break;
      case 'required_macros': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchSupportedMacrosItems, at); break;
      case 'provenance': valid = checkProvenance(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 4 ||
    v.missing(report, value, ['asset_type', 'url', 'response_type', 'security']);
}

function matchSecurity(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'method': required++; valid = checkWebhookSecurityMethod(item, at); break;
      case 'hmac_header': valid = typeof item === 'string' || v.string(item, at); break;
      case 'api_key_header': valid = typeof item === 'string' || v.string(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['method']);
}

function matchSupportedMacrosItems(value: unknown, report?: v.Report): boolean {
  return checkUniversalMacro(value) ||
    v.string(value) ||
    v.unmatched(report, 'anyOf', value, [checkUniversalMacro, v.string]);
}
