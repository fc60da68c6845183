import * as v from '../../support/validation.js';

export function isCanonicalFormatKind(value: unknown): boolean {
  return v.confirm(checkCanonicalFormatKind(value), checkCanonicalFormatKind, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateCanonicalFormatKind(value: unknown): v.Issue[] {
  return v.issues(checkCanonicalFormatKind(value), checkCanonicalFormatKind, value);
}

export const CanonicalFormatKindSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateCanonicalFormatKind);

const choices = /* @__PURE__ */ v.choices([
  'image', 'html5', 'display_tag', 'image_carousel', 'video_hosted', 'video_vast', 'audio_hosted',
  'audio_daast', 'sponsored_placement', 'native_in_feed', 'responsive_creative', 'agent_placement',
  'custom',
]);

export function checkCanonicalFormatKind(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
