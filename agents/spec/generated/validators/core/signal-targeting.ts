import * as v from '../../support/validation.js';
import { checkSignalId } from './signal-id.js';
import { checkSignalRef } from './signal-ref.js';

const choices = /* @__PURE__ */ v.choices(['binary', 'categorical', 'numeric']);

export function checkSignalTargeting(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickSignalTargeting(value, report);
}

function pickSignalTargeting(value: v.Fields, report?: v.Report): boolean {
  const tag = value['value_type'];
  switch (tag) {
    case 'binary': return matchSignalTargetingBinary(value, report);
    case 'categorical': return matchSignalTargetingCategorical(value, report);
    case 'numeric': return matchSignalTargetingNumeric(value, report);
    default: return v.wrongTag(report, value, 'value_type', choices);
  }
}

function matchSignalTargetingBinary(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  let hasSignalRef = false;
  let hasSignalId = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'value_type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'binary', at); break;
      case 'value': required++; valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'signal_ref': hasSignalRef = true; valid = checkSignalRef(item, at); break;
      case 'signal_id': hasSignalId = true; valid = checkSignalId(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 2 && !v.missing(report, value, ['value_type', 'value']) && !report) return false;
  return hasSignalRef ||
    hasSignalId ||
    v.unmatched(report, 'anyOf', value, [
      matchSignalTargetingWithSignalRef, matchSignalTargetingWithSignalId,
    ]);
}

function matchSignalTargetingWithSignalRef(value: v.Fields, report?: v.Report): boolean {
  return value['signal_ref'] !== undefined || v.missing(report, value, ['signal_ref']);
}

function matchSignalTargetingWithSignalId(value: v.Fields, report?: v.Report): boolean {
  return value['signal_id'] !== undefined || v.missing(report, value, ['signal_id']);
}

function matchSignalTargetingCategorical(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  let hasSignalRef = false;
  let hasSignalId = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'value_type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'categorical', at); break;
      case 'values': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'signal_ref': hasSignalRef = true; valid = checkSignalRef(item, at); break;
      case 'signal_id': hasSignalId = true; valid = checkSignalId(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 2 &&
    !v.missing(report, value, ['value_type', 'values']) &&
    !report) return false;
  return hasSignalRef ||
    hasSignalId ||
    v.unmatched(report, 'anyOf', value, [
      matchSignalTargetingWithSignalRef, matchSignalTargetingWithSignalId,
    ]);
}

function matchSignalTargetingNumeric(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  let hasSignalRef = false;
  let hasSignalId = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'value_type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'numeric', at); break;
      case 'signal_ref': hasSignalRef = true; valid = checkSignalRef(item, at); break;
      case 'signal_id': hasSignalId = true; valid = checkSignalId(item, at); break;
      case 'min_value': valid = v.number(item, at); break;
      case 'max_value': valid = v.number(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 1 && !v.missing(report, value, ['value_type']) && !report) return false;
  return hasSignalRef ||
    hasSignalId ||
    v.unmatched(report, 'anyOf', value, [
      matchSignalTargetingWithSignalRef, matchSignalTargetingWithSignalId,
    ]);
}
