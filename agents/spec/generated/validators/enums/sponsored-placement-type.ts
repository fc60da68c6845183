import * as v from '../../support/validation.js';

export function isSponsoredPlacementType(value: unknown): boolean {
  return v.confirm(checkSponsoredPlacementType(value), checkSponsoredPlacementType, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateSponsoredPlacementType(value: unknown): v.Issue[] {
  return v.issues(checkSponsoredPlacementType(value), checkSponsoredPlacementType, value);
}

export const SponsoredPlacementTypeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateSponsoredPlacementType);

const choices = /* @__PURE__ */ v.choices([
  'sponsored_search', 'sponsored_display', 'sponsored_native',
]);

export function checkSponsoredPlacementType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
