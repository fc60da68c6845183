import * as v from '../../support/validation.js';
import { checkExt } from './ext.js';

const pattern = /^[A-Z]{2}[A-Z0-9]{2,13}$/u;
const pattern2 = /^[A-Z]{2}$/u;
const choices = /* @__PURE__ */ v.choices(['billing', 'legal', 'creative', 'general']);
const pattern3 = /^[A-Z]{2}[0-9]{2}[A-Z0-9]{4,30}$/u;
const pattern4 = /^[A-Z]{4}[A-Z]{2}[A-Z0-9]{2}(?:[A-Z0-9]{3})?$/u;

export function checkBusinessEntity(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'legal_name': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 200, at); break;
      case 'vat_id': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      case 'tax_id': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 30, at); break;
      case 'registration_number': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 50, at); break;
      case 'address': valid = matchAddress(item, at); break;
      case 'contacts': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchContactsItems, at) &&
        v.maxItems(item, 10, at); break;
      case 'bank': valid = matchBank(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      default: valid = v.unexpected(at, [
        'legal_name', 'vat_id', 'tax_id', 'registration_number', 'address', 'contacts', 'bank',
        'ext',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['legal_name']);
}

function matchAddress(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'street': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 200, at); break;
      case 'city': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 100, at); break;
      case 'postal_code': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 20, at); break;
      case 'country': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern2, at); break;
      case 'region': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 100, at); break;
      default: valid = v.unexpected(at, ['street', 'city', 'postal_code', 'region', 'country']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 4 || v.missing(report, value, ['street', 'city', 'postal_code', 'country']);
}

function matchContactsItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'role': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'name': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 200, at); break;
      case 'email': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 254, at) &&
        v.email(item, at); break;
      case 'phone': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 30, at); break;
      default: valid = v.unexpected(at, ['role', 'name', 'email', 'phone']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['role']);
}

function matchBank(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'account_holder': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 200, at); break;
      case 'iban': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern3, at); break;
      case 'bic': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern4, at); break;
      case 'routing_number': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 30, at); break;
      case 'account_number': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 30, at); break;
      default: valid = v.unexpected(at, [
        'account_holder', 'iban', 'bic', 'routing_number', 'account_number',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['account_holder']);
}
