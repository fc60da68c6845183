import * as v from '../../../support/validation.js';
import { checkProvenance } from '../provenance.js';

const choices = /* @__PURE__ */ v.choices([
  'authorized', 'pending', 'expired', 'revoked', 'not_required', 'unknown',
]);

export function checkPublishedPostAsset(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasPostUrl = false;
  let hasPlatformPostId = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'asset_type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'published_post', at); break;
      case 'post_url': hasPostUrl = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'platform': valid = typeof item === 'string' || v.string(item, at); break;
      case 'platform_post_id': hasPlatformPostId = true; valid = typeof item === 'string' ||
        v.string(item, at); break;
      case 'identity_ref': valid = matchIdentityRef(item, at); break;
      case 'published_at': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'reference_authorization': valid = matchReferenceAuthorization(item, at); break;
      case 'provenance': valid = checkProvenance(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 1 && !v.missing(report, value, ['asset_type']) && !report) return false;
  return hasPostUrl ||
    hasPlatformPostId ||
    v.unmatched(report, 'anyOf', value, [
      matchPublishedPostAssetWithPostUrl, matchPublishedPostAssetWithPlatformPostId,
    ]);
}

function matchIdentityRef(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'handle': valid = typeof item === 'string' || v.string(item, at); break;
      case 'profile_url': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'platform_identity_id': valid = typeof item === 'string' || v.string(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchReferenceAuthorization(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'status': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'checked_at': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'expires_at': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'authorization_url': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'authorization_instructions': valid = typeof item === 'string' ||
        v.string(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['status']);
}

function matchPublishedPostAssetWithPostUrl(value: v.Fields, report?: v.Report): boolean {
  return value['post_url'] !== undefined || v.missing(report, value, ['post_url']);
}

function matchPublishedPostAssetWithPlatformPostId(value: v.Fields, report?: v.Report): boolean {
  return value['platform_post_id'] !== undefined || v.missing(report, value, ['platform_post_id']);
}
