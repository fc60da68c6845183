import * as v from '../../support/validation.js';
import { checkAudienceSource } from '../enums/audience-source.js';

export function checkForecastDimensionAudience(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'kind': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'audience', at); break;
      case 'audience_id': required++; valid = typeof item === 'string' || v.string(item, at); break;
      case 'audience_source': required++; valid = checkAudienceSource(item, at); break;
      case 'audience_name': valid = typeof item === 'string' || v.string(item, at); break;
      default: valid = v.unexpected(at, [
        'kind', 'audience_id', 'audience_source', 'audience_name',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 3 || v.missing(report, value, ['kind', 'audience_id', 'audience_source']);
}
