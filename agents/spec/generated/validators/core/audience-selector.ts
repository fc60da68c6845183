import * as v from '../../support/validation.js';
import { checkSignalId } from './signal-id.js';
import { checkSignalRef } from './signal-ref.js';

const choices = /* @__PURE__ */ v.choices(['signal', 'description']);

export function checkAudienceSelector(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickAudienceSelector(value, report);
}

function pickAudienceSelector(value: v.Fields, report?: v.Report): boolean {
  const tag = value['type'];
  switch (tag) {
    case 'signal': return (v.constant(value['type'], 'signal') && matchAudienceSelectorSignal(value)) ||
      (v.constant(value['type'], 'signal') && matchAudienceSelectorSignal2(value)) ||
      (v.constant(value['type'], 'signal') && matchAudienceSelectorSignal3(value)) ||
      v.unmatched(report, 'oneOf', value, [
        matchAudienceSelectorSignal, matchAudienceSelectorSignal2, matchAudienceSelectorSignal3,
      ]);
    case 'description': return matchAudienceSelectorDescription(value, report);
    default: return v.wrongTag(report, value, 'type', choices);
  }
}

function matchAudienceSelectorSignal(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  let hasSignalRef = false;
  let hasSignalId = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'signal', at); break;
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
  if (required !== 3 &&
    !v.missing(report, value, ['type', 'value_type', 'value']) &&
    !report) return false;
  return hasSignalRef ||
    hasSignalId ||
    v.unmatched(report, 'anyOf', value, [
      matchAudienceSelectorWithSignalRef, matchAudienceSelectorWithSignalId,
    ]);
}

function matchAudienceSelectorWithSignalRef(value: v.Fields, report?: v.Report): boolean {
  return value['signal_ref'] !== undefined || v.missing(report, value, ['signal_ref']);
}

function matchAudienceSelectorWithSignalId(value: v.Fields, report?: v.Report): boolean {
  return value['signal_id'] !== undefined || v.missing(report, value, ['signal_id']);
}

function matchAudienceSelectorSignal2(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  let hasSignalRef = false;
  let hasSignalId = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'signal', at); break;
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
  if (required !== 3 &&
    !v.missing(report, value, ['type', 'value_type', 'values']) &&
    !report) return false;
  return hasSignalRef ||
    hasSignalId ||
    v.unmatched(report, 'anyOf', value, [
      matchAudienceSelectorWithSignalRef, matchAudienceSelectorWithSignalId,
    ]);
}

function matchAudienceSelectorSignal3(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  let hasSignalRef = false;
  let hasSignalId = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'signal', at); break;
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
  if (required !== 2 && !v.missing(report, value, ['type', 'value_type']) && !report) return false;
  return hasSignalRef ||
    hasSignalId ||
    v.unmatched(report, 'anyOf', value, [
      matchAudienceSelectorWithSignalRef, matchAudienceSelectorWithSignalId,
    ]);
}

function matchAudienceSelectorDescription(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'description', at); break;
      case 'description': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 2000, at); break;
      case 'category': valid = typeof item === 'string' || v.string(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['type', 'description']);
}
