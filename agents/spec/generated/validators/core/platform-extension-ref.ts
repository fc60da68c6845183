import * as v from '../../support/validation.js';

const pattern = /^https:\/\//u;
const pattern2 = /^sha256:[a-f0-9]{64}$/u;

export function checkPlatformExtensionRef(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'uri': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at) &&
        v.pattern(item, pattern, at); break;
      case 'digest': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern2, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['uri', 'digest']);
}
