import * as v from '../../support/validation.js';
import { checkAuthScheme } from '../enums/auth-scheme.js';

const pattern = /^[A-Za-z0-9_.:-]*$/u;

export function checkPushNotificationConfig(value: unknown, report?: v.Report): boolean {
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
      case 'operation_id': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 255, at) &&
        v.countedPattern(item, pattern, 1, 255, at); break;
      case 'token': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 16, at) &&
        v.maxLength(item, 4096, at); break;
      case 'authentication': valid = matchAuthentication(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['url']);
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
