import * as v from '../../support/validation.js';
import { checkCreativeStatus } from '../enums/creative-status.js';
import { checkAssetUnion } from './assets/asset-union.js';
import { checkCanonicalFormatKind } from './canonical-format-kind.js';
import { checkFormatId } from './format-id.js';
import { checkFormatOptionRef } from './format-option-ref.js';
import { checkIndustryIdentifier } from './industry-identifier.js';
import { checkPlacementRef } from './placement-ref.js';
import { checkProvenance } from './provenance.js';
import { checkRightsConstraint } from './rights-constraint.js';

const pattern = /^[a-z0-9_]+$/u;

export function checkCreativeAsset(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasFormatId = false;
  let hasFormatKind = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'creative_id': required++; valid = typeof item === 'string' || v.string(item, at); break;
      case 'name': required++; valid = typeof item === 'string' || v.string(item, at); break;
      case 'assets': required++; valid = matchAssets(item, at); break;
      case 'format_id': hasFormatId = true; valid = checkFormatId(item, at); break;
      case 'format_kind': hasFormatKind = true; valid = checkCanonicalFormatKind(item, at); break;
      case 'format_option_ref': valid = checkFormatOptionRef(item, at); break;
      case 'inputs': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchInputsItems, at); break;
      case 'tags': valid = (Array.isArray(item) || v.array(item, at)) && v.strings(item, at); break;
      case 'status': valid = checkCreativeStatus(item, at); break;
      case 'weight': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)) &&
        v.maximum(item, 100, at); break;
      case 'placement_refs': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkPlacementRef, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'placement_ids': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'industry_identifiers': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkIndustryIdentifier, at) &&
        v.uniqueItems(item, at); break;
      case 'provenance': valid = checkProvenance(item, at); break;
      case 'rights': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkRightsConstraint, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 3 &&
    !v.missing(report, value, ['creative_id', 'name', 'assets']) &&
    !report) return false;
  if (!(hasFormatId && !hasFormatKind) &&
    !(hasFormatKind && !hasFormatId) &&
    !v.unmatched(report, 'oneOf', value, [
        matchV1CreativeNamedFormatReference, matchV2CreativeCanonicalFormatKind,
      ]) &&
    !report) return false;
  if (value['capability_id'] !== undefined &&
    !v.forbidden(report, 'capability_id') &&
    !report) return false;
  return value['capability_ref'] === undefined || v.forbidden(report, 'capability_ref');
}

function matchAssets(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    const valid = v.pattern(key, pattern) ? matchAssetsEntry(item, at) : v.json(item);
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchAssetsEntry(value: unknown, report?: v.Report): boolean {
  return (v.object(value) && value['asset_type'] !== undefined && checkAssetUnion(value)) ||
    matchAssetsEntryArray(value) ||
    v.unmatched(report, 'oneOf', value, [checkAssetUnion, matchAssetsEntryArray]);
}

function matchAssetsEntryArray(value: unknown, report?: v.Report): boolean {
  return v.array(value, report) &&
    v.items(value, checkAssetUnion, report) &&
    v.minItems(value, 1, report);
}

function matchInputsItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'name': required++; valid = typeof item === 'string' || v.string(item, at); break;
      case 'macros': valid = matchMacros(item, at); break;
      case 'context_description': valid = typeof item === 'string' || v.string(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['name']);
}

function matchMacros(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    const valid = typeof item === 'string' || v.string(item, at);
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchV1CreativeNamedFormatReference(value: v.Fields, report?: v.Report): boolean {
  if (value['format_id'] === undefined &&
    !v.missing(report, value, ['format_id']) &&
    !report) return false;
  return value['format_kind'] === undefined || v.forbidden(report, 'format_kind');
}

function matchV2CreativeCanonicalFormatKind(value: v.Fields, report?: v.Report): boolean {
  if (value['format_kind'] === undefined &&
    !v.missing(report, value, ['format_kind']) &&
    !report) return false;
  return value['format_id'] === undefined || v.forbidden(report, 'format_id');
}
