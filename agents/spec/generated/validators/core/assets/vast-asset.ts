import * as v from '../../../support/validation.js';
import { checkVastTrackingEvent } from '../../enums/vast-tracking-event.js';
import { checkVastVersion } from '../../enums/vast-version.js';
import { checkProvenance } from '../provenance.js';

const choices = /* @__PURE__ */ v.choices(['url', 'inline']);

export function checkVastAsset(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'asset_type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'vast', at); break;
      case 'vast_version': valid = checkVastVersion(item, at); break;
      case 'vpaid_enabled': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'duration_ms': valid = v.integer(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'tracking_events': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkVastTrackingEvent, at); break;
      case 'captions_url': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'audio_description_url': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'provenance': valid = checkProvenance(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 1 && !v.missing(report, value, ['asset_type']) && !report) return false;
  return pickVastAsset(value, report);
}

function pickVastAsset(value: v.Fields, report?: v.Report): boolean {
  const tag = value['delivery_type'];
  switch (tag) {
    case 'url': return matchVastAssetUrl(value, report);
    case 'inline': return matchVastAssetInline(value, report);
    default: return v.wrongTag(report, value, 'delivery_type', choices);
  }
}

function matchVastAssetUrl(value: v.Fields, report?: v.Report): boolean {
  if (!(value['delivery_type'] !== undefined && value['url'] !== undefined) &&
    !v.missing(report, value, ['delivery_type', 'url']) &&
    !report) return false;
  if (value['delivery_type'] !== undefined &&
    !(v.string(value['delivery_type'], report?.known(value, 'delivery_type')) &&
        v.constant(value['delivery_type'], 'url', report?.known(value, 'delivery_type'))) &&
    !report) return false;
  return value['url'] === undefined ||
    (v.string(value['url'], report?.known(value, 'url')) &&
      v.uriTemplate(value['url'], report?.known(value, 'url')));
}

function matchVastAssetInline(value: v.Fields, report?: v.Report): boolean {
  if (!(value['delivery_type'] !== undefined && value['content'] !== undefined) &&
    !v.missing(report, value, ['delivery_type', 'content']) &&
    !report) return false;
  if (value['delivery_type'] !== undefined &&
    !(v.string(value['delivery_type'], report?.known(value, 'delivery_type')) &&
        v.constant(value['delivery_type'], 'inline', report?.known(value, 'delivery_type'))) &&
    !report) return false;
  return value['content'] === undefined ||
    v.string(value['content'], report?.known(value, 'content'));
}
