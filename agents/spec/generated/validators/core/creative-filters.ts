import * as v from '../../support/validation.js';
import { checkAssetContentType } from '../enums/asset-content-type.js';
import { checkCreativeStatus } from '../enums/creative-status.js';
import { checkIndicatorType } from '../enums/indicator-type.js';
import { checkAccountRef } from './account-ref.js';
import { checkCanonicalFormatKind } from './canonical-format-kind.js';
import { checkExt } from './ext.js';
import { checkFormatId } from './format-id.js';

export function checkCreativeFilters(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'accounts': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkAccountRef, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'statuses': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkCreativeStatus, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'tags': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'tags_any': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'name_contains': valid = typeof item === 'string' || v.string(item, at); break;
      case 'creative_ids': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.maxItems(item, 100, at); break;
      case 'created_after': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'created_before': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'updated_after': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'updated_before': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'assigned_to_packages': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'media_buy_ids': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'unassigned': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'has_served': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'indicator_types': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkIndicatorType, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'concept_ids': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'format_ids': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkFormatId, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'format_kinds': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkCanonicalFormatKind, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'asset_types': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkAssetContentType, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'has_variables': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}
