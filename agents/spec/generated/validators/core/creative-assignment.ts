import * as v from '../../support/validation.js';
import { checkPlacementRef } from './placement-ref.js';

const choices = /* @__PURE__ */ v.choices(['weighted', 'even', 'sequential', 'random']);
const choices2 = /* @__PURE__ */ v.choices(['even', 'sequential', 'random']);

export function checkCreativeAssignment(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasSequencePosition = false;
  let hasRotationMode = false;
  let hasWeight = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'creative_id': required++; valid = typeof item === 'string' || v.string(item, at); break;
      case 'weight': hasWeight = true; valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)) &&
        v.maximum(item, 100, at); break;
      case 'rotation_mode': hasRotationMode = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'group_id': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'sequence_position': hasSequencePosition = true; valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'placement_refs': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkPlacementRef, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'placement_ids': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 1 && !v.missing(report, value, ['creative_id']) && !report) return false;
  if (hasRotationMode &&
    v.constant(value['rotation_mode'], 'sequential') &&
    !hasSequencePosition &&
    !v.missing(report, value, ['sequence_position']) &&
    !report) return false;
  if (hasSequencePosition &&
    !matchCreativeAssignmentConsequenceSequential(value, report) &&
    !report) return false;
  return !(hasRotationMode && v.member(value['rotation_mode'], choices2)) ||
    !hasWeight ||
    v.forbidden(report, 'weight');
}

function matchCreativeAssignmentConsequenceSequential(value: v.Fields, report?: v.Report): boolean {
  if (value['rotation_mode'] === undefined &&
    !v.missing(report, value, ['rotation_mode']) &&
    !report) return false;
  return value['rotation_mode'] === undefined ||
    v.constant(value['rotation_mode'], 'sequential', report?.known(value, 'rotation_mode'));
}
