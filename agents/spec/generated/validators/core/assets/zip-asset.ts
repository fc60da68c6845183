import * as v from '../../../support/validation.js';
import { checkProvenance } from '../provenance.js';

const pattern = /^sha256:[a-f0-9]{64}$/u;

export function checkZipAsset(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'asset_type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'zip', at); break;
      case 'url': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'max_file_size_kb': valid = v.integer(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'entry_point': valid = typeof item === 'string' || v.string(item, at); break;
      case 'allowed_inner_extensions': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at); break;
      case 'backup_image_url': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'digest': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      case 'accessibility': valid = matchAccessibility(item, at); break;
      case 'provenance': valid = checkProvenance(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['asset_type', 'url']);
}

function matchAccessibility(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'alt_text': valid = typeof item === 'string' || v.string(item, at); break;
      case 'keyboard_navigable': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'motion_control': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'screen_reader_tested': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}
