import * as v from '../../support/validation.js';

export function isAudioChannelLayout(value: unknown): boolean {
  return v.confirm(checkAudioChannelLayout(value), checkAudioChannelLayout, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateAudioChannelLayout(value: unknown): v.Issue[] {
  return v.issues(checkAudioChannelLayout(value), checkAudioChannelLayout, value);
}

export const AudioChannelLayoutSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateAudioChannelLayout);

const choices = /* @__PURE__ */ v.choices(['mono', 'stereo', '5.1', '7.1']);

export function checkAudioChannelLayout(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
