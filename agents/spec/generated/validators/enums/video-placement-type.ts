import * as v from '../../support/validation.js';

export function isVideoPlacementType(value: unknown): boolean {
  return v.confirm(checkVideoPlacementType(value), checkVideoPlacementType, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateVideoPlacementType(value: unknown): v.Issue[] {
  return v.issues(checkVideoPlacementType(value), checkVideoPlacementType, value);
}

export const VideoPlacementTypeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateVideoPlacementType);

const choices = /* @__PURE__ */ v.choices([
  'instream', 'accompanying_content', 'interstitial', 'standalone',
]);

export function checkVideoPlacementType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
