import * as v from '../../support/validation.js';
import { checkMatchType } from '../enums/match-type.js';

export function checkKeywordTarget(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'keyword': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'match_type': required++; valid = checkMatchType(item, at); break;
      case 'bid_price': valid = v.number(item, at) && (item >= 0 || v.minimum(item, 0, at)); break;
      default: valid = v.unexpected(at, ['keyword', 'match_type', 'bid_price']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['keyword', 'match_type']);
}
