import * as v from '../../support/validation.js';
import { checkSignalCatalogType } from '../enums/signal-catalog-type.js';
import { checkExt } from './ext.js';

export function checkSignalFilters(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'catalog_types': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkSignalCatalogType, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'data_providers': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'max_cpm': valid = v.number(item, at) && (item >= 0 || v.minimum(item, 0, at)); break;
      case 'max_percent': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)) &&
        v.maximum(item, 100, at); break;
      case 'min_coverage_percentage': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)) &&
        v.maximum(item, 100, at); break;
      case 'ext': valid = checkExt(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}
