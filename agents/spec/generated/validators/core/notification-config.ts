import * as v from '../../support/validation.js';
import { checkAuthScheme } from '../enums/auth-scheme.js';
import { checkExt } from './ext.js';

const pattern = /^[A-Za-z0-9_.:-]*$/u;
const choices = /* @__PURE__ */ v.choices([
  'creative.status_changed', 'creative.assignment_changed', 'indicators.changed', 'creative.purged',
  'account.status_changed', 'product.created', 'product.updated', 'product.priced',
  'product.removed', 'signal.created', 'signal.updated', 'signal.priced', 'signal.removed',
  'wholesale_feed.bulk_change', 'scheduled', 'final', 'delayed', 'adjusted', 'impairment',
]);
const choices2 = /* @__PURE__ */ v.choices(['canonical', 'legacy']);
const choices3 = /* @__PURE__ */ v.choices([
  'product.created', 'product.updated', 'product.priced', 'product.removed',
]);

export function checkNotificationConfig(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasProductPayloadView = false;
  let hasEventTypes = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'subscriber_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 64, at) &&
        v.countedPattern(item, pattern, 1, 64, at); break;
      case 'url': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'event_types': required++; hasEventTypes = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchEventTypesItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'product_payload_view': hasProductPayloadView = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices2, at); break;
      case 'authentication': valid = matchAuthentication(item, at); break;
      case 'active': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      default: valid = v.unexpected(at, [
        'subscriber_id', 'url', 'event_types', 'product_payload_view', 'authentication', 'active',
        'ext',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 3 &&
    !v.missing(report, value, ['subscriber_id', 'url', 'event_types']) &&
    !report) return false;
  return !hasProductPayloadView ||
    !hasEventTypes ||
    !v.array(value['event_types']) ||
    v.contains(value['event_types'], matchEventTypesContains, [1], 'equal to "product.created", "product.updated", "product.priced" or "product.removed"', report?.known(value, 'event_types'));
}

function matchEventTypesItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}

function matchAuthentication(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'schemes': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkAuthScheme, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.maxItems(item, 1, at); break;
      case 'credentials': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 32, at); break;
      default: valid = v.unexpected(at, ['schemes', 'credentials']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['schemes']);
}

function matchEventTypesContains(value: unknown, report?: v.Report): boolean {
  return v.member(value, choices3, report);
}
