import * as v from '../../support/validation.js';
import { checkImageAsset } from './assets/image-asset.js';
import { checkBrandId } from './brand-id.js';

const pattern = /^[a-z0-9](?:[a-z0-9-]*[a-z0-9])?(?:\.[a-z0-9](?:[a-z0-9-]*[a-z0-9])?)*$/u;
const pattern2 = /^[A-Z]{2}$/u;
const pattern3 = /^https:\/\//u;
const pattern4 = /^#[0-9a-fA-F]{6}$/u;

export function checkBrandRef(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'domain': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      case 'brand_id': valid = checkBrandId(item, at); break;
      case 'countries': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchCountriesItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'industries': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at); break;
      case 'data_subject_contestation': valid = matchDataSubjectContestation(item, at); break;
      case 'brand_kit_override': valid = matchBrandKitOverride(item, at); break;
      default: valid = v.unexpected(at, [
        'domain', 'brand_id', 'countries', 'industries', 'data_subject_contestation',
        'brand_kit_override',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['domain']);
}

function matchCountriesItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.pattern(value, pattern2, report);
}

function matchDataSubjectContestation(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let hasUrl = false;
  let hasEmail = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'url': hasUrl = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at) &&
        v.pattern(item, pattern3, at); break;
      case 'email': hasEmail = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.email(item, at); break;
      case 'languages': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at); break;
      default: valid = v.unexpected(at, ['url', 'email', 'languages']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return hasUrl ||
    hasEmail ||
    v.unmatched(report, 'anyOf', value, [
      matchDataSubjectContestationWithUrl, matchDataSubjectContestationWithEmail,
    ]);
}

function matchDataSubjectContestationWithUrl(value: v.Fields, report?: v.Report): boolean {
  return value['url'] !== undefined || v.missing(report, value, ['url']);
}

function matchDataSubjectContestationWithEmail(value: v.Fields, report?: v.Report): boolean {
  return value['email'] !== undefined || v.missing(report, value, ['email']);
}

function matchBrandKitOverride(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'logo': valid = checkImageAsset(item, at); break;
      case 'colors': valid = matchColors(item, at); break;
      case 'voice': valid = typeof item === 'string' || v.string(item, at); break;
      case 'tagline': valid = typeof item === 'string' || v.string(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchColors(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'primary': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern4, at); break;
      case 'secondary': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern4, at); break;
      case 'accent': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern4, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}
