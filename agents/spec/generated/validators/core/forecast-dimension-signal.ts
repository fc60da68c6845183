import * as v from '../../support/validation.js';
import { checkSignalRef } from './signal-ref.js';

const choices = /* @__PURE__ */ v.choices(['present', 'absent']);
const pattern = /^[a-zA-Z0-9_-]+$/u;

export function checkForecastDimensionSignal(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasPresence = false;
  let hasSignalValue = false;
  let hasSignalRef = false;
  let hasSignalId = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'kind': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'signal', at); break;
      case 'presence': required++; hasPresence = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'signal_ref': hasSignalRef = true; valid = checkSignalRef(item, at); break;
      case 'signal_id': hasSignalId = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      case 'signal_value': hasSignalValue = true; valid = v.string(item) ||
        v.number(item) ||
        v.boolean(item) ||
        v.nil(item) ||
        v.wrongType(at, item, 'a string, a number, a boolean or null'); break;
      case 'signal_name': valid = typeof item === 'string' || v.string(item, at); break;
      case 'signal_value_name': valid = typeof item === 'string' || v.string(item, at); break;
      default: valid = v.unexpected(at, [
        'kind', 'signal_ref', 'signal_id', 'signal_value', 'presence', 'signal_name',
        'signal_value_name',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 2 && !v.missing(report, value, ['kind', 'presence']) && !report) return false;
  if (hasPresence &&
    v.constant(value['presence'], 'absent') &&
    !matchForecastDimensionSignalConsequenceWithSignalValue(value, report) &&
    !report) return false;
  if (hasPresence &&
    v.constant(value['presence'], 'present') &&
    hasSignalValue &&
    !v.string(value['signal_value']) &&
    !v.number(value['signal_value']) &&
    !v.boolean(value['signal_value']) &&
    !v.wrongType(report?.known(value, 'signal_value'), value['signal_value'], 'a string, a number or a boolean') &&
    !report) return false;
  return hasSignalRef ||
    hasSignalId ||
    v.unmatched(report, 'anyOf', value, [
      matchForecastDimensionSignalWithSignalRef, matchForecastDimensionSignalWithSignalId,
    ]);
}

function matchForecastDimensionSignalConsequenceWithSignalValue(value: v.Fields, report?: v.Report): boolean {
  if (value['signal_value'] === undefined &&
    !v.missing(report, value, ['signal_value']) &&
    !report) return false;
  return value['signal_value'] === undefined ||
    v.nil(value['signal_value'], report?.known(value, 'signal_value'));
}

function matchForecastDimensionSignalWithSignalRef(value: v.Fields, report?: v.Report): boolean {
  return value['signal_ref'] !== undefined || v.missing(report, value, ['signal_ref']);
}

function matchForecastDimensionSignalWithSignalId(value: v.Fields, report?: v.Report): boolean {
  return value['signal_id'] !== undefined || v.missing(report, value, ['signal_id']);
}
