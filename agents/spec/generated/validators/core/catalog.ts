import * as v from '../../support/validation.js';
import { checkCatalogType as checkCatalogTypeFromEnums } from '../enums/catalog-type.js';
import { checkContentIdType } from '../enums/content-id-type.js';
import { checkEventType } from '../enums/event-type.js';
import { checkFeedFormat } from '../enums/feed-format.js';
import { checkUpdateFrequency } from '../enums/update-frequency.js';
import { checkCatalogFieldMapping } from './catalog-field-mapping.js';

const pattern = /^[0-9]*$/u;

export function checkCatalog(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'type': required++; valid = checkCatalogTypeFromEnums(item, at); break;
      case 'catalog_id': valid = typeof item === 'string' || v.string(item, at); break;
      case 'name': valid = typeof item === 'string' || v.string(item, at); break;
      case 'url': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'feed_format': valid = checkFeedFormat(item, at); break;
      case 'update_frequency': valid = checkUpdateFrequency(item, at); break;
      case 'items': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchItemsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'ids': valid = checkCatalogIds(item, at); break;
      case 'gtins': valid = checkCatalogGtins(item, at); break;
      case 'tags': valid = checkCatalogTags(item, at); break;
      case 'category': valid = typeof item === 'string' || v.string(item, at); break;
      case 'query': valid = typeof item === 'string' || v.string(item, at); break;
      case 'conversion_events': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkEventType, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'content_id_type': valid = checkContentIdType(item, at); break;
      case 'feed_field_mappings': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkCatalogFieldMapping, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['type']);
}

function matchItemsItems(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && v.jsonFields(value);
}

export function checkCatalogCategory(value: unknown, report?: v.Report): boolean {
  return v.string(value, report);
}

export function checkCatalogGtins(value: unknown, report?: v.Report): boolean {
  return v.array(value, report) &&
    v.items(value, matchGtinsItems, report) &&
    v.minItems(value, 1, report);
}

function matchGtinsItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.countedPattern(value, pattern, 8, 14, report);
}

export function checkCatalogIds(value: unknown, report?: v.Report): boolean {
  return v.array(value, report) && v.strings(value, report) && v.minItems(value, 1, report);
}

export function checkCatalogQuery(value: unknown, report?: v.Report): boolean {
  return v.string(value, report);
}

export function checkCatalogTags(value: unknown, report?: v.Report): boolean {
  return v.array(value, report) && v.strings(value, report) && v.minItems(value, 1, report);
}

export function checkCatalogType(value: unknown, report?: v.Report): boolean {
  return checkCatalogTypeFromEnums(value, report);
}
