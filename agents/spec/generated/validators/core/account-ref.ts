import * as v from '../../support/validation.js';
import { checkBrandRef } from './brand-ref.js';
import { checkOperatorUnit } from './operator-unit.js';

const pattern = /^[a-z0-9](?:[a-z0-9-]*[a-z0-9])?(?:\.[a-z0-9](?:[a-z0-9-]*[a-z0-9])?)*$/u;
const pattern2 = /^[A-Z]{3}$/u;

export function checkAccountRef(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) &&
    ((value['account_id'] !== undefined && matchAccountRefWithAccountId(value)) ||
      (value['brand'] !== undefined && matchAccountRefWithBrand(value)) ||
      v.unmatched(report, 'oneOf', value, [
        matchAccountRefWithAccountId, matchAccountRefWithBrand,
      ]));
}

function matchAccountRefWithAccountId(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'account_id': required++; valid = typeof item === 'string' || v.string(item, at); break;
      default: valid = v.unexpected(at, ['account_id']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['account_id']);
}

function matchAccountRefWithBrand(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'brand': required++; valid = checkBrandRef(item, at); break;
      case 'operator': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      case 'operator_unit': valid = checkOperatorUnit(item, at); break;
      case 'currency': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern2, at); break;
      case 'timezone': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'sandbox': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      default: valid = v.unexpected(at, [
        'brand', 'operator', 'operator_unit', 'currency', 'timezone', 'sandbox',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['brand', 'operator']);
}
