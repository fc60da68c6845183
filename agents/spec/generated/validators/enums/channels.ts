import * as v from '../../support/validation.js';

export function isChannels(value: unknown): boolean {
  return v.confirm(checkChannels(value), checkChannels, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateChannels(value: unknown): v.Issue[] {
  return v.issues(checkChannels(value), checkChannels, value);
}

export const ChannelsSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateChannels);

const choices = /* @__PURE__ */ v.choices([
  'display', 'olv', 'social', 'search', 'ctv', 'linear_tv', 'radio', 'streaming_audio', 'podcast',
  'dooh', 'ooh', 'print', 'cinema', 'email', 'gaming', 'retail_media', 'influencer', 'affiliate',
  'product_placement', 'sponsored_intelligence',
]);

export function checkChannels(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
