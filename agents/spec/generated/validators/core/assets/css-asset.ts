import * as v from '../../../support/validation.js';
import { checkProvenance } from '../provenance.js';

export function checkCssAsset(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'asset_type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'css', at); break;
      case 'content': required++; valid = typeof item === 'string' || v.string(item, at); break;
      case 'media': valid = typeof item === 'string' || v.string(item, at); break;
      case 'provenance': valid = checkProvenance(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['asset_type', 'content']);
}
