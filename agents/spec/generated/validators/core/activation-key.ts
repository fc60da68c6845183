import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices(['segment_id', 'key_value']);

export function checkActivationKey(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickActivationKey(value, report);
}

function pickActivationKey(value: v.Fields, report?: v.Report): boolean {
  const tag = value['type'];
  switch (tag) {
    case 'segment_id': return matchActivationKeySegmentId(value, report);
    case 'key_value': return matchActivationKeyKeyValue(value, report);
    default: return v.wrongTag(report, value, 'type', choices);
  }
}

function matchActivationKeySegmentId(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'segment_id', at); break;
      case 'segment_id': required++; valid = typeof item === 'string' || v.string(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['type', 'segment_id']);
}

function matchActivationKeyKeyValue(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'key_value', at); break;
      case 'key': required++; valid = typeof item === 'string' || v.string(item, at); break;
      case 'value': required++; valid = typeof item === 'string' || v.string(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 3 || v.missing(report, value, ['type', 'key', 'value']);
}
