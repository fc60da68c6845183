import * as v from '../../support/validation.js';
import { checkSignalRef } from './signal-ref.js';

const choices = /* @__PURE__ */ v.choices(['binary', 'categorical', 'numeric']);

export function checkSignalTargetingExpression(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickSignalTargetingExpression(value, report);
}

function pickSignalTargetingExpression(value: v.Fields, report?: v.Report): boolean {
  const tag = value['value_type'];
  switch (tag) {
    case 'binary': return matchSignalTargetingExpressionBinary(value, report);
    case 'categorical': return matchSignalTargetingExpressionCategorical(value, report);
    case 'numeric': return matchSignalTargetingExpressionNumeric(value, report);
    default: return v.wrongTag(report, value, 'value_type', choices);
  }
}

function matchSignalTargetingExpressionBinary(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'signal_ref': required++; valid = checkSignalRef(item, at); break;
      case 'value_type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'binary', at); break;
      case 'value': required++; valid = (typeof item === 'boolean' || v.boolean(item, at)) &&
        v.constant(item, true, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 3 || v.missing(report, value, ['signal_ref', 'value_type', 'value']);
}

function matchSignalTargetingExpressionCategorical(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'signal_ref': required++; valid = checkSignalRef(item, at); break;
      case 'value_type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'categorical', at); break;
      case 'values': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 3 || v.missing(report, value, ['signal_ref', 'value_type', 'values']);
}

function matchSignalTargetingExpressionNumeric(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  let hasMinValue = false;
  let hasMaxValue = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'signal_ref': required++; valid = checkSignalRef(item, at); break;
      case 'value_type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'numeric', at); break;
      case 'min_value': hasMinValue = true; valid = v.number(item, at); break;
      case 'max_value': hasMaxValue = true; valid = v.number(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 2 &&
    !v.missing(report, value, ['signal_ref', 'value_type']) &&
    !report) return false;
  return hasMinValue ||
    hasMaxValue ||
    v.unmatched(report, 'anyOf', value, [
      matchSignalTargetingExpressionWithMinValue, matchSignalTargetingExpressionWithMaxValue,
    ]);
}

function matchSignalTargetingExpressionWithMinValue(value: v.Fields, report?: v.Report): boolean {
  return value['min_value'] !== undefined || v.missing(report, value, ['min_value']);
}

function matchSignalTargetingExpressionWithMaxValue(value: v.Fields, report?: v.Report): boolean {
  return value['max_value'] !== undefined || v.missing(report, value, ['max_value']);
}
