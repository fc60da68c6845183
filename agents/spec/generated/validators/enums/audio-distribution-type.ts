import * as v from '../../support/validation.js';

export function isAudioDistributionType(value: unknown): boolean {
  return v.confirm(checkAudioDistributionType(value), checkAudioDistributionType, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateAudioDistributionType(value: unknown): v.Issue[] {
  return v.issues(checkAudioDistributionType(value), checkAudioDistributionType, value);
}

export const AudioDistributionTypeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateAudioDistributionType);

const choices = /* @__PURE__ */ v.choices([
  'music_streaming_service', 'fm_am_broadcast', 'podcast', 'catch_up_radio', 'web_radio',
  'video_game', 'text_to_speech',
]);

export function checkAudioDistributionType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
