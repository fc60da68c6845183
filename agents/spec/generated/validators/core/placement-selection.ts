import * as v from '../../support/validation.js';
import { checkExt } from './ext.js';

const pattern = /^[a-z0-9](?:[a-z0-9-]*[a-z0-9])?(?:\.[a-z0-9](?:[a-z0-9-]*[a-z0-9])?)*$/u;
const choices = /* @__PURE__ */ v.choices(['selected', 'default']);

export function checkPlacementSelection(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickPlacementSelection(value, report);
}

function pickPlacementSelection(value: v.Fields, report?: v.Report): boolean {
  const tag = value['mode'];
  switch (tag) {
    case 'selected': return matchSelectedPlacements(value, report);
    case 'default': return matchProductDefaultPlacements(value, report);
    default: return v.wrongTag(report, value, 'mode', choices);
  }
}

function matchSelectedPlacements(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'mode': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'selected', at); break;
      case 'placement_refs': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchPlacementRefsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      default: valid = v.unexpected(at, ['mode', 'placement_refs', 'ext']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['mode', 'placement_refs']);
}

function matchPlacementRefsItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'publisher_domain': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      case 'placement_id': required++; valid = typeof item === 'string' ||
        v.string(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['placement_id', 'publisher_domain']);
}

function matchProductDefaultPlacements(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'mode': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'default', at); break;
      case 'ext': valid = checkExt(item, at); break;
      default: valid = v.unexpected(at, ['mode', 'ext']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['mode']);
}
