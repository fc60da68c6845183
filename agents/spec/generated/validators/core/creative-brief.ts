import * as v from '../../support/validation.js';
import { checkDisclosurePersistence } from '../enums/disclosure-persistence.js';
import { checkDisclosurePosition } from '../enums/disclosure-position.js';
import { checkReferenceAsset } from './reference-asset.js';

const choices = /* @__PURE__ */ v.choices([
  'awareness', 'consideration', 'conversion', 'retention', 'engagement',
]);
const pattern = /^[A-Z]{2}(?:-[A-Z0-9]{1,3})?$/u;

export function checkCreativeBrief(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'name': required++; valid = typeof item === 'string' || v.string(item, at); break;
      case 'objective': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'tone': valid = typeof item === 'string' || v.string(item, at); break;
      case 'audience': valid = typeof item === 'string' || v.string(item, at); break;
      case 'territory': valid = typeof item === 'string' || v.string(item, at); break;
      case 'messaging': valid = matchMessaging(item, at); break;
      case 'reference_assets': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkReferenceAsset, at); break;
      case 'compliance': valid = matchCompliance(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['name']);
}

function matchMessaging(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'headline': valid = typeof item === 'string' || v.string(item, at); break;
      case 'tagline': valid = typeof item === 'string' || v.string(item, at); break;
      case 'cta': valid = typeof item === 'string' || v.string(item, at); break;
      case 'key_messages': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchCompliance(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'required_disclosures': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchRequiredDisclosuresItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'prohibited_claims': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchRequiredDisclosuresItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'text': required++; valid = typeof item === 'string' || v.string(item, at); break;
      case 'position': valid = checkDisclosurePosition(item, at); break;
      case 'jurisdictions': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchJurisdictionsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'regulation': valid = typeof item === 'string' || v.string(item, at); break;
      case 'min_duration_ms': valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'language': valid = typeof item === 'string' || v.string(item, at); break;
      case 'persistence': valid = checkDisclosurePersistence(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['text']);
}

function matchJurisdictionsItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.pattern(value, pattern, report);
}
