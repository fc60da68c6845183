import * as v from '../../../support/validation.js';
import { checkProvenance } from '../provenance.js';

const choices = /* @__PURE__ */ v.choices([
  'impression', 'viewable_mrc_50', 'viewable_mrc_100', 'viewable_video_50',
  'audible_video_complete', 'click', 'custom',
]);
const choices2 = /* @__PURE__ */ v.choices(['img', 'js']);

export function checkPixelTrackerAsset(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasEvent = false;
  let hasCustomEventName = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'asset_type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'pixel_tracker', at); break;
      case 'event': required++; hasEvent = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'url': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uriTemplate(item, at); break;
      case 'method': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices2, at); break;
      case 'custom_event_name': hasCustomEventName = true; valid = typeof item === 'string' ||
        v.string(item, at); break;
      case 'provenance': valid = checkProvenance(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 3 &&
    !v.missing(report, value, ['asset_type', 'event', 'url']) &&
    !report) return false;
  return (hasEvent && v.constant(value['event'], 'custom'))
    ? (hasCustomEventName || v.missing(report, value, ['custom_event_name']))
    : (!hasCustomEventName || v.forbidden(report, 'custom_event_name'));
}
