import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'display', 'olv', 'social', 'search', 'ctv', 'linear_tv', 'radio', 'streaming_audio', 'podcast',
  'dooh', 'ooh', 'print', 'cinema', 'email', 'gaming', 'retail_media', 'influencer', 'affiliate',
  'product_placement', 'sponsored_intelligence',
]);

export function checkChannels(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
