import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices(['clickthrough', 'tracker_pixel', 'tracker_script']);

export function checkUrlAssetType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
