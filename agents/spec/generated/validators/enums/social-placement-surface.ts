import * as v from '../../support/validation.js';

export function isSocialPlacementSurface(value: unknown): boolean {
  return v.confirm(checkSocialPlacementSurface(value), checkSocialPlacementSurface, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateSocialPlacementSurface(value: unknown): v.Issue[] {
  return v.issues(checkSocialPlacementSurface(value), checkSocialPlacementSurface, value);
}

export const SocialPlacementSurfaceSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateSocialPlacementSurface);

const choices = /* @__PURE__ */ v.choices([
  'feed', 'stories', 'short_video', 'explore', 'search',
]);

export function checkSocialPlacementSurface(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
