import * as v from '../../../support/validation.js';
import { checkDaastTrackingEvent } from '../../enums/daast-tracking-event.js';
import { checkProvenance } from '../provenance.js';

const choices = /* @__PURE__ */ v.choices([
  'impression', 'clickTracking', 'customClick', 'error', 'viewable', 'notViewable',
  'viewUndetermined', 'measurableImpression', 'viewableImpression',
]);
const pattern = /^(?:\d{2}:[0-5]\d:[0-5]\d(?:\.\d{3})?|(?:100|\d{1,2})%)$/u;
const choices2 = /* @__PURE__ */ v.choices(['linear', 'companion']);

export function checkDaastTrackerAsset(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasOffset = false;
  let hasDaastEvent = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'asset_type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'daast_tracker', at); break;
      case 'daast_event': required++; hasDaastEvent = true; valid = checkDaastTrackingEvent(item, at) &&
        matchDaastEventRule(item, at); break;
      case 'url': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uriTemplate(item, at); break;
      case 'offset': hasOffset = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      case 'target': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices2, at); break;
      case 'provenance': valid = checkProvenance(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 3 &&
    !v.missing(report, value, ['asset_type', 'daast_event', 'url']) &&
    !report) return false;
  return !(hasDaastEvent && v.constant(value['daast_event'], 'progress')) ||
    hasOffset ||
    v.missing(report, value, ['offset']);
}

function matchDaastEventRule(value: unknown, report?: v.Report): boolean {
  if (!v.json(value) && !report) return false;
  return !matchDaastEventExcluded(value) ||
    v.excluded(report, 'equal to "impression", "clickTracking", "customClick", "error", "viewable", "notViewable", "viewUndetermined", "measurableImpression" or "viewableImpression"');
}

function matchDaastEventExcluded(value: unknown, report?: v.Report): boolean {
  return v.member(value, choices, report);
}
