import * as v from '../../support/validation.js';
import { checkLocaleTag } from './locale-tag.js';
import { checkLocalizedCreativeAsset } from './localized-creative-asset.js';

const pattern = /^[a-z0-9_]+$/u;
const choices = /* @__PURE__ */ v.choices(['serve_default', 'do_not_serve']);

export function checkCreativeLocalization(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'source': required++; valid = matchSource(item, at); break;
      case 'target_variants': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchTargetVariantsItems, at) &&
        (item.length >= 0 || v.minItems(item, 0, at)) &&
        v.maxItems(item, 50, at) &&
        v.uniqueItems(item, at); break;
      case 'default_locale_variant_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 255, at); break;
      case 'unmatched_locale_action': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'locale_fallbacks': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchLocaleFallbacksItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.maxItems(item, 50, at) &&
        v.uniqueItems(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 4 ||
    v.missing(report, value, [
      'source', 'target_variants', 'default_locale_variant_id', 'unmatched_locale_action',
    ]);
}

function matchSource(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'locale_variant_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 255, at); break;
      case 'locale': required++; valid = checkLocaleTag(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['locale_variant_id', 'locale']);
}

function matchTargetVariantsItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'locale_variant_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 255, at); break;
      case 'locale': required++; valid = checkLocaleTag(item, at); break;
      case 'assets': required++; valid = matchAssets(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 3 &&
    !v.missing(report, value, ['locale_variant_id', 'locale', 'assets']) &&
    !report) return false;
  return value['translation_mode'] === undefined || v.forbidden(report, 'translation_mode');
}

function matchAssets(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    const valid = v.pattern(key, pattern) ? matchAssetsEntry(item, at) : v.unexpected(at, []);
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return v.minProperties(value, 1, report);
}

function matchAssetsEntry(value: unknown, report?: v.Report): boolean {
  return (v.object(value) && value['asset_type'] !== undefined && checkLocalizedCreativeAsset(value)) ||
    matchAssetsEntryArray(value) ||
    v.unmatched(report, 'anyOf', value, [checkLocalizedCreativeAsset, matchAssetsEntryArray]);
}

function matchAssetsEntryArray(value: unknown, report?: v.Report): boolean {
  return v.array(value, report) &&
    v.items(value, checkLocalizedCreativeAsset, report) &&
    v.minItems(value, 1, report);
}

function matchLocaleFallbacksItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'language_range': required++; valid = checkLocaleTag(item, at); break;
      case 'locale_variant_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 255, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['language_range', 'locale_variant_id']);
}
