import * as v from '../../support/validation.js';

const pattern = /^[a-zA-Z0-9_-]+$/u;

export function checkFormatId(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasWidth = false;
  let hasHeight = false;
  let hasPixelRatio = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'agent_url': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      case 'width': hasWidth = true; valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'height': hasHeight = true; valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'duration_ms': valid = v.number(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'pixel_ratio': hasPixelRatio = true; valid = v.number(item, at) &&
        v.exclusiveMinimum(item, 0, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 2 && !v.missing(report, value, ['agent_url', 'id']) && !report) return false;
  if (hasWidth &&
    !hasHeight &&
    !v.missing(report, value, ['height'], 'width') &&
    !report) return false;
  if (hasHeight &&
    !hasWidth &&
    !v.missing(report, value, ['width'], 'height') &&
    !report) return false;
  return !hasPixelRatio ||
    (hasWidth && hasHeight) ||
    v.missing(report, value, ['width', 'height'], 'pixel_ratio');
}
