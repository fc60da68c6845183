import * as v from '../../support/validation.js';
import { checkAdjustmentKind } from '../enums/adjustment-kind.js';

export function checkPriceBreakdown(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'list_price': required++; valid = v.number(item, at) &&
        v.exclusiveMinimum(item, 0, at); break;
      case 'adjustments': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchAdjustmentsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.maxItems(item, 20, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['list_price', 'adjustments']);
}

function matchAdjustmentsItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasRate = false;
  let hasAmount = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'kind': required++; valid = checkAdjustmentKind(item, at); break;
      case 'name': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 64, at); break;
      case 'rate': hasRate = true; valid = v.number(item, at) &&
        v.exclusiveMinimum(item, 0, at) &&
        v.exclusiveMaximum(item, 1, at); break;
      case 'amount': hasAmount = true; valid = v.number(item, at) &&
        v.exclusiveMinimum(item, 0, at); break;
      case 'description': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 256, at); break;
      case 'beneficiary': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 256, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 2 && !v.missing(report, value, ['kind', 'name']) && !report) return false;
  return +(hasRate) + +(hasAmount) === 1 ||
    v.unmatched(report, 'oneOf', value, [
      matchAdjustmentsItemsWithRate, matchAdjustmentsItemsWithAmount,
    ]);
}

function matchAdjustmentsItemsWithRate(value: v.Fields, report?: v.Report): boolean {
  return value['rate'] !== undefined || v.missing(report, value, ['rate']);
}

function matchAdjustmentsItemsWithAmount(value: v.Fields, report?: v.Report): boolean {
  return value['amount'] !== undefined || v.missing(report, value, ['amount']);
}
