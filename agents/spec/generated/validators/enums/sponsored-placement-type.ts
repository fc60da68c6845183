import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'sponsored_search', 'sponsored_display', 'sponsored_native',
]);

export function checkSponsoredPlacementType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
