import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'net_30', 'net_60', 'net_90', 'prepaid', 'due_on_receipt',
]);

export function checkInsertionOrder(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'io_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 255, at); break;
      case 'requires_signature': required++; valid = typeof item === 'boolean' ||
        v.boolean(item, at); break;
      case 'terms': valid = matchTerms(item, at); break;
      case 'terms_url': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'signing_url': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['io_id', 'requires_signature']);
}

function matchTerms(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'advertiser': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 500, at); break;
      case 'publisher': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 500, at); break;
      case 'total_budget': valid = matchTotalBudget(item, at); break;
      case 'flight_start': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'flight_end': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'payment_terms': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchTotalBudget(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'amount': required++; valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'currency': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 3, at) &&
        v.maxLength(item, 3, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['amount', 'currency']);
}
