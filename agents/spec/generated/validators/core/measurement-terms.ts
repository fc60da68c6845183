import * as v from '../../support/validation.js';
import { checkMakegoodRemedy } from '../enums/makegood-remedy.js';
import { checkBrandRef } from './brand-ref.js';

export function checkMeasurementTerms(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'billing_measurement': valid = matchBillingMeasurement(item, at); break;
      case 'makegood_policy': valid = matchMakegoodPolicy(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchBillingMeasurement(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'vendor': required++; valid = checkBrandRef(item, at); break;
      case 'max_variance_percent': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)) &&
        v.exclusiveMaximum(item, 100, at); break;
      case 'measurement_window': valid = typeof item === 'string' || v.string(item, at); break;
      case 'finalization_deadline_hours': valid = v.integer(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['vendor']);
}

function matchMakegoodPolicy(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'available_remedies': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkMakegoodRemedy, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['available_remedies']);
}
