import * as v from '../../../support/validation.js';
import { checkProvenance } from '../provenance.js';

export function checkImageAsset(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'asset_type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'image', at); break;
      case 'url': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'width': required++; valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'height': required++; valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'file_size_bytes': valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'pixel_ratio': valid = v.number(item, at) && v.exclusiveMinimum(item, 0, at); break;
      case 'format': valid = typeof item === 'string' || v.string(item, at); break;
      case 'alt_text': valid = typeof item === 'string' || v.string(item, at); break;
      case 'provenance': valid = checkProvenance(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 4 || v.missing(report, value, ['asset_type', 'url', 'width', 'height']);
}
