import * as v from '../../support/validation.js';
import { checkAuthScheme } from '../enums/auth-scheme.js';
import { checkAvailableMetric } from '../enums/available-metric.js';

const choices = /* @__PURE__ */ v.choices(['hourly', 'daily', 'monthly']);

export function checkReportingWebhook(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'url': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'authentication': required++; valid = matchAuthentication(item, at); break;
      case 'reporting_frequency': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'token': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 16, at); break;
      case 'requested_metrics': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkAvailableMetric, at) &&
        v.uniqueItems(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 3 ||
    v.missing(report, value, ['url', 'authentication', 'reporting_frequency']);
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
      case 'credentials': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 32, at); break;
      default: valid = v.unexpected(at, ['schemes', 'credentials']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['schemes', 'credentials']);
}
