import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices(['mono', 'stereo', '5.1', '7.1']);

export function checkAudioChannelLayout(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
