import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'instream', 'accompanying_content', 'interstitial', 'standalone',
]);

export function checkVideoPlacementType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
