import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'music_streaming_service', 'fm_am_broadcast', 'podcast', 'catch_up_radio', 'web_radio',
  'video_game', 'text_to_speech',
]);

export function checkAudioDistributionType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
