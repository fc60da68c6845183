import * as v from '../../support/validation.js';
import { checkPackageSignalTargeting } from './package-signal-targeting.js';

const choices = /* @__PURE__ */ v.choices(['any', 'none']);

export function checkPackageSignalTargetingGroup(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'operator': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'signals': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkPackageSignalTargeting, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['operator', 'signals']);
}
