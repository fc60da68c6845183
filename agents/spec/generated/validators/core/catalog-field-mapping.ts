import * as v from '../../support/validation.js';
import { checkExt } from './ext.js';

const choices = /* @__PURE__ */ v.choices(['date', 'divide', 'boolean', 'split']);

export function checkCatalogFieldMapping(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let hasFeedField = false;
  let hasValue = false;
  let hasCatalogField = false;
  let hasAssetGroupId = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'feed_field': hasFeedField = true; valid = typeof item === 'string' ||
        v.string(item, at); break;
      case 'catalog_field': hasCatalogField = true; valid = typeof item === 'string' ||
        v.string(item, at); break;
      case 'asset_group_id': hasAssetGroupId = true; valid = typeof item === 'string' ||
        v.string(item, at); break;
      case 'value': hasValue = true; valid = v.json(item); break;
      case 'transform': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'format': valid = typeof item === 'string' || v.string(item, at); break;
      case 'timezone': valid = typeof item === 'string' || v.string(item, at); break;
      case 'by': valid = v.number(item, at) && v.exclusiveMinimum(item, 0, at); break;
      case 'separator': valid = typeof item === 'string' || v.string(item, at); break;
      case 'default': valid = v.json(item); break;
      case 'ext': valid = checkExt(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (hasFeedField &&
    hasValue &&
    !v.forbidden(report, 'feed_field', 'value') &&
    !report) return false;
  return !hasCatalogField ||
    !hasAssetGroupId ||
    v.forbidden(report, 'catalog_field', 'asset_group_id');
}
