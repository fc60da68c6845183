import * as v from '../../support/validation.js';
import { checkPackageSignalTargetingGroup } from './package-signal-targeting-group.js';

const choices = /* @__PURE__ */ v.choices(['all']);

export function checkPackageSignalTargetingGroups(value: unknown, report?: v.Report): boolean {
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
      case 'groups': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkPackageSignalTargetingGroup, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['operator', 'groups']);
}
