import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'image', 'html5', 'display_tag', 'image_carousel', 'video_hosted', 'video_vast', 'audio_hosted',
  'audio_daast', 'sponsored_placement', 'native_in_feed', 'responsive_creative', 'agent_placement',
  'custom',
]);

export function checkCanonicalFormatKind(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
