import * as v from '../../support/validation.js';
import { checkCatalogType } from '../enums/catalog-type.js';
import { checkCatalogGtins, checkCatalogIds, checkCatalogTags } from './catalog.js';

export function checkCatalogSelection(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'catalog_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'type': valid = checkCatalogType(item, at); break;
      case 'ids': valid = (!v.array(item) || (v.items(item, v.json, at) && v.uniqueItems(item, at))) &&
        checkCatalogIds(item, at); break;
      case 'gtins': valid = (!v.array(item) || (v.items(item, v.json, at) && v.uniqueItems(item, at))) &&
        checkCatalogGtins(item, at); break;
      case 'tags': valid = (!v.array(item) || (v.items(item, v.json, at) && v.uniqueItems(item, at))) &&
        checkCatalogTags(item, at); break;
      case 'category': valid = typeof item === 'string' || v.string(item, at); break;
      case 'query': valid = (!v.string(item) || v.minLength(item, 1, at)) &&
        v.string(item, at); break;
      default: valid = v.unexpected(at, [
        'catalog_id', 'type', 'ids', 'gtins', 'tags', 'category', 'query',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['catalog_id']);
}
