import * as v from '../../support/validation.js';
import { checkAccountRef } from '../core/account-ref.js';
import { checkContext } from '../core/context.js';
import { checkExt } from '../core/ext.js';
import { checkFormatId } from '../core/format-id.js';
import { checkPaginationRequest } from '../core/pagination-request.js';
import { checkPropertyId } from '../core/property-id.js';
import {
  checkVersionEnvelopeAdcpMajorVersion,
  checkVersionEnvelopeAdcpVersion,
} from '../core/version-envelope.js';
import { checkAssetContentType } from '../enums/asset-content-type.js';
import { checkDisclosurePersistence } from '../enums/disclosure-persistence.js';
import { checkDisclosurePosition } from '../enums/disclosure-position.js';
import { checkWcagLevel } from '../enums/wcag-level.js';

const pattern = /^[a-z0-9](?:[a-z0-9-]*[a-z0-9])?(?:\.[a-z0-9](?:[a-z0-9-]*[a-z0-9])?)*$/u;

export function checkListCreativeFormatsRequest(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'format_ids': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkFormatId, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'asset_types': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkAssetContentType, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'max_width': valid = v.integer(item, at); break;
      case 'max_height': valid = v.integer(item, at); break;
      case 'min_width': valid = v.integer(item, at); break;
      case 'min_height': valid = v.integer(item, at); break;
      case 'is_responsive': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'name_search': valid = typeof item === 'string' || v.string(item, at); break;
      case 'publisher_domain': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      case 'property_id': valid = checkPropertyId(item, at); break;
      case 'wcag_level': valid = checkWcagLevel(item, at); break;
      case 'disclosure_positions': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkDisclosurePosition, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'disclosure_persistence': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkDisclosurePersistence, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'output_format_ids': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkFormatId, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'input_format_ids': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkFormatId, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'pagination': valid = checkPaginationRequest(item, at); break;
      case 'context': valid = checkContext(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      case 'account': valid = checkAccountRef(item, at); break;
      case 'adcp_version': valid = checkVersionEnvelopeAdcpVersion(item, at); break;
      case 'adcp_major_version': valid = checkVersionEnvelopeAdcpMajorVersion(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}
