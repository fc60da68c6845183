import * as v from '../../../support/validation.js';
import { checkPlatformExtensionRef } from '../platform-extension-ref.js';
import { checkProvenance } from '../provenance.js';
import { checkImageAsset } from './image-asset.js';
import { checkUrlAsset } from './url-asset.js';
import { checkVideoAsset } from './video-asset.js';

const choices = /* @__PURE__ */ v.choices(['image', 'video']);

export function checkCardAsset(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'asset_type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'card', at); break;
      case 'media': required++; valid = matchMedia(item, at); break;
      case 'headline': valid = typeof item === 'string' || v.string(item, at); break;
      case 'description': valid = typeof item === 'string' || v.string(item, at); break;
      case 'cta': valid = typeof item === 'string' || v.string(item, at); break;
      case 'landing_page_url': valid = checkUrlAsset(item, at); break;
      case 'platform_extensions': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkPlatformExtensionRef, at); break;
      case 'provenance': valid = checkProvenance(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['asset_type', 'media']);
}

function matchMedia(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickMedia(value, report);
}

function pickMedia(value: v.Fields, report?: v.Report): boolean {
  const tag = value['asset_type'];
  switch (tag) {
    case 'image': return checkImageAsset(value, report);
    case 'video': return checkVideoAsset(value, report);
    default: return v.wrongTag(report, value, 'asset_type', choices);
  }
}
