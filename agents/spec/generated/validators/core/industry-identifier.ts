import * as v from '../../support/validation.js';
import { checkCreativeIdentifierType } from '../enums/creative-identifier-type.js';

export function checkIndustryIdentifier(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'type': required++; valid = checkCreativeIdentifierType(item, at); break;
      case 'value': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.maxLength(item, 64, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['type', 'value']);
}
